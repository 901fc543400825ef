"use strict";
// The link-speed control. The coders come ranked for each of its stops.

function showChoice(choice) {
  const mostRows = 8;
  $("#choose").hidden = !choice;
  if (!choice) return;

  const link = choice.links[$("#link").value];
  const speed = `${threeDigits(link.speed)} MB/s (${threeDigits(8 * link.speed)} Mbit/s)`;
  $("#link-speed").value = speed;
  $("#link").ariaValueText = speed;

  const reaches = (end) => (coder) =>
    coder.encodeSpeed[end] >= $("#min-encode").value && coder.decodeSpeed[end] >= $("#min-decode").value;
  const [surely, perhaps] = [reaches(0), reaches(1)];
  const coderOf = (trip) => choice.coders[trip.coder];
  const trips = link.ranking.filter((trip) => perhaps(coderOf(trip)));

  // The best that is surely fast enough, with all that might beat it.
  const safeTrip = trips.find((trip) => surely(coderOf(trip)));
  const fastest = trips.filter((trip) => !safeTrip || trip.span[0] <= safeTrip.span[1]).map(coderOf);
  const candidates = choice.coders.filter(perhaps);
  const smallest = candidates.slice(0, candidates.findIndex(surely) + 1 || undefined);
  const name = (coders) =>
    coders.length > 1
      ? `a close call between ${new Intl.ListFormat("en").format(coders.map((coder) => coder.name))}`
      : coders[0].name + (surely(coders[0]) ? "" : ", which may be too slow");
  $("#answer").textContent = trips.length
    ? `Fastest on this link: ${name(fastest)}. Smallest: ${name(smallest)}.`
    : "No coder is that fast.";

  const header = ["coder", "ms per MB", "encode", "transfer", "decode", "size"];
  const format = (trip) => {
    const coder = coderOf(trip);
    const times = [trip.total, coder.encodeTime, trip.transfer, coder.decodeTime];
    return [coder.name, ...times.map(threeDigits), `${oneDecimal(100 * coder.size)}%`];
  };
  $("#options").replaceChildren(
    table(header, trips.slice(0, mostRows), { words: [0], format, label: "Coders by total time" }),
    note(`Lower is better. Sending the data as it is takes ${threeDigits(link.plainTime)} ms per MB.`),
  );
}
