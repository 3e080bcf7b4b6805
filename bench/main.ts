// npm run bench. docs/performance.md says what each part measures.
import { api } from "./rows/api.ts";
import { dashboard } from "./rows/dashboard.ts";
import { idle, load, start } from "./rows/footprint.ts";
import { interfaces } from "./rows/interfaces.ts";
import { models } from "./rows/models.ts";
import { provider } from "./rows/provider.ts";
import { reading } from "./rows/reading.ts";
import { replay } from "./rows/replay.ts";
import { deferred, reply } from "./rows/reply.ts";
import { contended, update } from "./rows/update.ts";
import { runParts } from "./support/command.ts";
import { reminders } from "./rows/reminders.ts";
import { calendar } from "./rows/calendar.ts";
import { recall } from "./rows/recall.ts";
import { views } from "./rows/views.ts";
import { identify } from "./rows/identify.ts";
import { find } from "./rows/find.ts";

runParts("bench", {
  models,
  find,
  identify,
  reading,
  update,
  contended,
  reply,
  deferred,
  load,
  idle,
  start,
  replay,
  interfaces,
  api,
  recall,
  reminders,
  calendar,
  provider,
  dashboard,
  views,
});
