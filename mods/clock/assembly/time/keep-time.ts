import {
  Calendar,
  CalendarSeason,
  CalendarWeekday,
  Memo,
  MemoStream,
  MemoSun,
  Settings,
} from "../generated";
import { DAY_S, dateAt, HOUR_S, midnightOn, offsetAt, START_S } from "./local-time";

export function keepTime(dt: f32): void {
  const calendar = Calendar.world;
  calendar.scale = Settings.timeScale;
  if (Memo.world.startS === START_S) calendar.timeS += (dt as f64) * Settings.timeScale;
  else start(calendar);
  showDate(calendar);
}

/** In a new world, and in a saved one whose settings have since chosen another start. */
function start(calendar: Calendar): void {
  calendar.timeS = START_S;
  Memo.world.startS = START_S;
  Memo.world.sun = MemoSun.Unknown;
  Memo.world.stream = MemoStream.Unknown;
}

function showDate(calendar: Calendar): void {
  const timeS = calendar.timeS;
  const localS = timeS + offsetAt(timeS);
  const date = dateAt(localS);
  const year = date.getUTCFullYear();
  const month = date.getUTCMonth() + 1;
  calendar.year = year;
  calendar.month = month;
  calendar.day = date.getUTCDate();
  calendar.dayOfYear = 1 + (floor((localS - midnightOn(year, 1, 1)) / DAY_S) as i32);
  calendar.weekday = ((date.getUTCDay() + 6) % 7) as CalendarWeekday;
  calendar.hour = ((localS - floor(localS / DAY_S) * DAY_S) / HOUR_S) as f32;
  calendar.season = seasonIn(month);
}

/** Three months each. In the north, spring begins with March. */
function seasonIn(month: i32): CalendarSeason {
  const monthsOfSpring = month + (Settings.latitude >= 0 ? 9 : 3);
  return ((monthsOfSpring % 12) / 3) as CalendarSeason;
}
