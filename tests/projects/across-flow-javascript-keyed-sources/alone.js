const NAME = "API_TOKEN";
const own = (name) => process.env[`APP_${name}`];

export function show(name) {
  console.log(process.env[NAME]); // SITE
  console.log(process.env[name]);
  console.log(own("TOKEN")); // SITE
  console.log(own("PORT"));
}
