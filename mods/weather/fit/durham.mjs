// Durham's monthly means for 1991-2020, from January. They are plain means of the Met Office's historic
// station data (Crown copyright), and not its official normals. Its sunshine record stops in 1999.

export const LATITUDE = 54.768;

export const DURHAM = [
  { maxC: 6.85, minC: 1.29, rainMm: 53.06, sunH: 55.51, frostDays: 10.3 },
  { maxC: 7.77, minC: 1.37, rainMm: 45.54, sunH: 81.92, frostDays: 9.8 },
  { maxC: 9.87, minC: 2.46, rainMm: 41.06, sunH: 107.51, frostDays: 6.47 },
  { maxC: 12.49, minC: 4.05, rainMm: 51.22, sunH: 138.39, frostDays: 3.2 },
  { maxC: 15.45, minC: 6.46, rainMm: 44.46, sunH: 170.41, frostDays: 0.8 },
  { maxC: 17.96, minC: 9.25, rainMm: 61.1, sunH: 164.49, frostDays: 0.03 },
  { maxC: 20.25, minC: 11.3, rainMm: 60.9, sunH: 181.73, frostDays: 0.0 },
  { maxC: 19.87, minC: 11.26, rainMm: 66.53, sunH: 177.74, frostDays: 0.0 },
  { maxC: 17.38, minC: 9.23, rainMm: 56.78, sunH: 124.39, frostDays: 0.03 },
  { maxC: 13.52, minC: 6.49, rainMm: 63.01, sunH: 101.89, frostDays: 1.23 },
  { maxC: 9.65, minC: 3.62, rainMm: 76.33, sunH: 59.86, frostDays: 4.6 },
  { maxC: 7.07, minC: 1.43, rainMm: 60.92, sunH: 45.1, frostDays: 10.43 },
];
