const NAME = "API_TOKEN";
const own = (name) => process.env[`APP_${name}`];

export function show(name) {
  console.log(process.env[NAME]); // SITE
  console.log(process.env[name]);
  for (const each of ["API_TOKEN", "GIT_TOKEN"]) console.log(process.env[each]); // SITE
  for (const each of ["API_TOKEN", "PORT"]) if (!each.endsWith("TOKEN")) console.log(process.env[each]);
  console.log(own("TOKEN")); // SITE
  console.log(own("PORT"));
}
