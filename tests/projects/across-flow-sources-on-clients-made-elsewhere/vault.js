import connect from "node-vault";
const vault = connect();
export default vault;
