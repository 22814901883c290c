export { default } from "./tagloom-app.js";
