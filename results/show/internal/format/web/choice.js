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

  const fastEnough = (coder) =>
    coder.encodeSpeed >= $("#min-encode").value && coder.decodeSpeed >= $("#min-decode").value;
  const coderOf = (trip) => choice.coders[trip.coder];
  const trips = link.ranking.filter((trip) => fastEnough(coderOf(trip)));
  const smallest = choice.coders.find(fastEnough);
  $("#answer").textContent = smallest
    ? `Fastest on this link: ${coderOf(trips[0]).name}. Smallest: ${smallest.name}.`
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
