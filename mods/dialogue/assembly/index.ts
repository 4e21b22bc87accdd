export { notice } from "./notice";
export { speak } from "./speak";
