/** The bundler gives each example as its text. */
declare module "*.tree" {
  const text: string;
  export default text;
}
declare module "*.csv" {
  const text: string;
  export default text;
}
declare module "*.lua" {
  const text: string;
  export default text;
}
