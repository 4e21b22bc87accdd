export { notice } from "./notice";
export { speak, warm } from "./speak";
