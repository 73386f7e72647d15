// A game of the example snake, whose food always appears in the same places.

/** Each leg is a key, and the number of frames for which the snake goes that way. */
const LEGS =
  "d15 w4 a13 s5 d12 s4 d11 w8 a25 w7 d5 s1 a8 w2 d26 s22 a22 w3 d25 w12 a7 s4 d3 s4 a5 w3 a3 s9 d5 s5 a18";

export const FRAME_MS = 120;
/** The key for each frame. */
export const ROUTE = LEGS.split(" ").flatMap((leg) => [...leg.charAt(0).repeat(Number(leg.slice(1)))]);
