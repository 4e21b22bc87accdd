// The 50 tidal constituents of North Shields, at the mouth of the Tyne, largest first.
//
// Hart-Davis, M., Dettmering, D. and Seitz, F. (2025), TICON-4: TIdal CONstants based on GESLA-4
// sea-level records, SEANOE, https://doi.org/10.17882/109129. Licensed CC BY 4.0
// (https://creativecommons.org/licenses/by/4.0/). Taken from the Neaps tide database
// (https://github.com/openwatersio/tide-database), station ticon/north_shields-nsh-gbr-bodc, and rounded.
import { J1, K1, K2, L2, MF, MM, O1, OO1, Wave } from "./wave";

export const WAVES: Wave[] = [
  new Wave(1.6029, 88.9, [2, 0, 0, 0, 0, 0], 1), // M2
  new Wave(0.5376, 130.83, [2, 2, -2, 0, 0, 0]), // S2
  new Wave(0.3131, 65.06, [2, -1, 0, 1, 0, 0], 1), // N2
  new Wave(0.1535, 129.05, [2, 2, 0, 0, 0, 0], 0, K2), // K2
  new Wave(0.1384, 81.76, [1, -1, 0, 0, 0, 1], 0, O1), // O1
  new Wave(0.1194, 242.36, [1, 1, 0, 0, 0, -1], 0, K1), // K1
  new Wave(0.0797, 229.76, [0, 0, 1, 0, 0, 0]), // SA
  new Wave(0.0652, 69.45, [2, -1, 2, -1, 0, 0], 1), // NU2
  new Wave(0.0588, 106.91, [2, 1, 0, -1, 0, -2], 0, L2), // L2
  new Wave(0.0469, 30.04, [1, -2, 0, 1, 0, 1], 0, O1), // Q1
  new Wave(0.0414, 41.23, [2, -2, 0, 2, 0, 0], 1), // 2N2
  new Wave(0.036, 229.16, [1, 1, -2, 0, 0, 1]), // P1
  new Wave(0.0252, 126.63, [2, 2, -3, 0, 1, 0]), // T2
  new Wave(0.0232, 113.62, [4, 0, 0, 0, 0, 0], 2), // M4
  new Wave(0.0223, 94.26, [2, 1, -2, 1, 0, -2], 1), // LAMBDA2
  new Wave(0.0163, 91.97, [4, 2, -2, 0, 0, 0], 1), // MS4
  new Wave(0.0159, 186.69, [0, 1, 0, -1, 0, 0], 0, MM), // MM
  new Wave(0.0156, 197.57, [0, 2, 0, 0, 0, 0], 0, MF), // MF
  new Wave(0.0141, 60.68, [3, 0, 0, 0, 0, -2], 1.5), // M3
  new Wave(0.0136, 43.86, [2, -2, 2, 0, 0, 0], 1), // MU2
  new Wave(0.0135, 82.62, [4, -1, 0, 1, 0, 0], 2), // MN4
  new Wave(0.0124, 346.11, [2, 0, -1, 0, 0, 0]), // MA2
  new Wave(0.0122, 166.94, [0, 0, 2, 0, 0, 0]), // SSA
  new Wave(0.0108, 221.02, [2, 0, 1, 0, 0, 0]), // MB2
  new Wave(0.0103, 341.05, [2, 4, -4, 0, 0, 0], -1), // 2SM2
  new Wave(0.0101, 219.34, [0, 2, -2, 0, 0, 0], -1), // MSF
  new Wave(0.0096, 160.53, [1, 1, -1, 0, 0, 0]), // S1
  new Wave(0.0082, 33.24, [1, -2, 2, -1, 0, 1], 0, O1), // RHO1
  new Wave(0.0081, 84.7, [6, 2, -2, 0, 0, 0], 2), // 2MS6
  new Wave(0.0079, 18.9, [6, 0, 0, 0, 0, 0], 3), // M6
  new Wave(0.0078, 224.56, [2, 1, 0, 0, 0, 0], 0, L2), // 3L2
  new Wave(0.0069, 156.41, [2, 2, -1, 0, -1, -2]), // R2
  new Wave(0.0065, 351.18, [1, -3, 0, 2, 0, 1], 0, O1), // 2Q1
  new Wave(0.0059, 311.66, [1, 2, 0, -1, 0, -1], 0, J1), // J1
  new Wave(0.0059, 157.46, [4, 4, -4, 0, 0, 0]), // S4
  new Wave(0.0051, 167.84, [1, -3, 2, 0, 0, 1], 0, O1), // SGM
  new Wave(0.0049, 198.3, [3, 3, -2, 0, 0, -1], 0, K1), // R3
  new Wave(0.0048, 24.07, [1, 3, 0, 0, 0, -1], 0, OO1), // OO1
  new Wave(0.0047, 195.11, [0, 3, 0, -1, 0, 0], 0, MM), // MTM
  new Wave(0.0039, 184.42, [2, 0, 2, 0, 0, 0], 1, K2), // 3N2
  new Wave(0.0036, 46.51, [4, -2, 0, 2, 0, 0], 2), // N4
  new Wave(0.0031, 256.38, [5, 1, 0, 0, 0, -1], 2, K1), // 2MK5
  new Wave(0.0027, 245.33, [5, -1, 0, 0, 0, 1], 2, O1), // 2MO5
  new Wave(0.0025, 215.74, [2, 0, 2, 0, 0, 0], 1, K2), // MKS2
  new Wave(0.002, 269.22, [8, 0, 0, 0, 0, 0], 4), // M8
  new Wave(0.0016, 303.11, [3, 3, -3, 0, 0, -2]), // S3
  new Wave(0.0016, 127.58, [1, 0, 0, 1, 0, -1], 0, J1), // M1
  new Wave(0.0009, 127.9, [3, 3, -4, 0, 0, 0]), // T3
  new Wave(0.0009, 157.85, [0, 4, -2, 0, 0, 0], -1), // MSQM
  new Wave(0.0006, 33.95, [2, -3, 2, 1, 0, 0], 1), // EP2
];
