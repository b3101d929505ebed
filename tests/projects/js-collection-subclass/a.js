class L extends Set { add(x){ return super.add(x) } }
const s=new L();
s.add(process.env.K);
console.log(s) // SITE
