import * as Deferred from "effect/Deferred";
import * as Effect from "effect/Effect";
import type { Asked } from "../../domain/dialogue/asked.ts";
import type { Event } from "../../domain/events.ts";
import type { Mind } from "../../domain/Mind.ts";
import type { Receipt } from "../shapes.ts";

/** Enough for a retry to learn what became of its first try. */
const FATES_KEPT = 4000;

const WHY_UNANSWERED = {
  silence: "the wearer said nothing",
  declined: "the wearer declined to answer",
  interrupted: "somebody else spoke first",
};

const fateOfQuestion = ({ origin: id, state, answer }: Asked): Receipt | undefined => {
  if (state === "open") return undefined;
  return state === "answered"
    ? { id, state, answer: answer! }
    : { id, state: "unanswered", reason: WHY_UNANSWERED[state] };
};

/** `events` are those of the step in which the message left the queue. */
const fateOfMessage = (id: string, events: ReadonlyArray<Event>, queuedAs?: number): Receipt => {
  for (const event of events) {
    if (event.type === "withdrawn" && queuedAs !== undefined && event.ids.includes(queuedAs))
      return { id, state: "dropped", reason: event.reason };
    if (event.type === "decision" && event.action === "discard" && event.origin === id)
      return { id, state: "dropped", reason: event.reason };
    if (event.type === "spoke" && !event.interrupted && event.messages.some((m) => m.origin === id))
      return { id, state: "spoken" };
  }
  return { id, state: "dropped", reason: "it no longer applies" };
};

/** Follows each program's message and question to its end. */
export const makeReceipts = () => {
  const fates = new Map<string, Deferred.Deferred<Receipt>>();
  let last: Pick<Mind, "waiting" | "asked"> = { waiting: [] };
  /** By the caller's id, each message's id in the queue. A question that has been put has none. */
  let open = new Map<string, number | undefined>();

  const fateOf = (id: string) => {
    if (!fates.has(id)) fates.set(id, Deferred.makeUnsafe());
    if (fates.size > FATES_KEPT) fates.delete(fates.keys().find((old) => !open.has(old))!);
    return fates.get(id)!;
  };

  const knows = (id: string) => open.has(id) || fates.has(id);

  return {
    /** For a message that has been accepted: what became of it, or will. */
    of: (id: string): Effect.Effect<Receipt> =>
      knows(id) ? Deferred.await(fateOf(id)) : Effect.succeed({ id, state: "known" }),
    knows,
    isOpen: (id: string) => open.has(id),
    /** An answer holds the wearer's words. */
    forget: () => {
      for (const id of fates.keys()) if (!open.has(id)) fates.delete(id);
    },
    follow: ({ waiting, asked }: Mind, events: ReadonlyArray<Event>) => {
      const settle = (receipt: Receipt) =>
        Deferred.doneUnsafe(fateOf(receipt.id), Effect.succeed(receipt));
      // One that is discarded in the step that brought it is never seen in the queue.
      for (const event of events)
        if (event.type === "decision" && event.action === "discard" && event.kind === "message")
          if (event.origin) settle(fateOfMessage(event.origin, [event]));
      if (waiting === last.waiting && asked === last.asked) return;
      last = { waiting, asked };
      const before = open;
      open = new Map(
        waiting.flatMap(({ kind, origin, id }) =>
          kind === "message" && origin ? [[origin, id]] : [],
        ),
      );
      const answer = asked && fateOfQuestion(asked);
      if (answer) settle(answer);
      else if (asked && !open.has(asked.origin)) open.set(asked.origin, undefined);
      for (const [id, queuedAs] of before)
        if (!open.has(id)) settle(fateOfMessage(id, events, queuedAs));
    },
  };
};
