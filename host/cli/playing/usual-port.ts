/** A browser keeps what a page stores by its address, so each visit must have the same one. */
export const USUAL_PORT = 6639;
