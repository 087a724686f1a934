// The verdict on any pair. A pair that was seen or pinned was judged when the page was made.
// The rest are too many to list, so this scores them as predicability/scores.py and blocks.py do,
// and judges them as verdicts.py does. A test holds the two to the same answers.

import { data, unpacked } from "../shared/data.js";
import { objects, predicates } from "./model.js";

const given = data.verdicts;
const arrays = await unpacked(given?.arrays);

const range = (count) => Array.from({ length: count }, (_, at) => at);
const sum = (values) => values.reduce((total, value) => total + value, 0);
const dot = (one, other) => one.reduce((total, value, at) => total + value * other[at], 0);
const rowOf = (flat, width, row) => flat.subarray(row * width, (row + 1) * width);
const ragged = (name, row, column = name) => arrays[column].subarray(...arrays[`${name}Offsets`].subarray(row, row + 2));

const cell = (at, object) => ({
  object: objects[object],
  predicate: predicates[arrays.seen[at]],
  count: arrays.counts[at],
  verdict: given.names[arrays.verdicts[at]],
});

/** The pairs that were seen, of those objects and with those predicates and verdicts that are wanted. */
export function seenPairs(some, isWanted = () => true) {
  const [found, { seen, seenOffsets, verdicts }] = [[], arrays];
  for (const { position } of some) {
    for (let at = seenOffsets[position]; at < seenOffsets[position + 1]; at++) {
      if (isWanted(seen[at], given.names[verdicts[at]])) found.push(cell(at, position));
    }
  }
  return found;
}

export const pinnedPairs = (given?.pins ?? []).map(([object, predicate, count, verdict]) =>
  ({ object: objects[object], predicate: predicates[predicate], count, verdict, isPinned: true }));

/** How many times a pair would have been seen if names were paired at random. */
export const byChance = (object, predicate) => arrays.objectTotals[object.position] * arrays.predicateShares[predicate.position];

export function judge(object, predicate) {
  const known = pinnedPairs.find((pair) => pair.object === object && pair.predicate === predicate) ??
    seenPairs([object], (each) => each === predicate.position)[0];
  if (known) return known;
  const { score, variance, ofOneUser, shortfall } = (given.trees ? treeScore : flatScore)(object, predicate);
  const margin = predicate.pairs && object.pairs ? Math.sqrt(variance + ofOneUser / predicate.pairs) : Infinity;
  const line = arrays.lines[object.position];
  const verdict = score - margin - shortfall > given.sureLine ? "sensible" : score + margin <= line ? "nonsense" : "unsure";
  return { object, predicate, count: 0, verdict };
}

function meanAndVariance(values) {
  const mean = sum(values) / values.length;
  return [mean, Math.max(dot(values, values) / values.length - mean ** 2, 0)];
}

function treeScore(object, predicate) {
  const [chains, samples, size, trees] = given.trees;
  const spans = (draw) => {
    const [parents, top] = [rowOf(arrays.parents, size, draw), arrays.predicateNodes[draw * predicates.length + predicate.position]];
    const isUnder = (node) => node >= 0 && (node === top || isUnder(parents[node]));
    return Number(range(trees).some((tree) => isUnder(arrays.objectNodes[(draw * trees + tree) * objects.length + object.position])));
  };
  const shares = range(chains).map((chain) => sum(range(samples).map((sample) => spans(chain * samples + sample))) / samples);
  const [score, variance] = meanAndVariance(shares);
  return { score, variance, ofOneUser: score * (1 - score), shortfall: 0 };
}

/** One side of a run of the flat model: `blocks` has a row for each of its clusters. */
class Side {
  constructor(blocks, logPrior) {
    const total = sum(blocks.map(sum));
    const others = blocks[0].map((_, column) => sum(blocks.map((row) => row[column])));
    this.shares = blocks.map((row) => sum(row) / total);
    this.lifts = blocks.map((row, at) =>
      row.map((count, other) => (count + given.blockPrior) / (this.shares[at] * others[other] + given.blockPrior)));
    this.logRates = this.lifts.map((row) => {
      const expected = dot(row, others) / total;
      return row.map((lift) => Math.log(lift) - expected);
    });
    this.logPrior = logPrior;
  }

  memberships(profile) {
    const temperature = 1 + Math.max(sum(profile) - 1, 0) / given.independentCells;
    const logits = this.logRates.map((rates, at) => dot(profile, rates) / temperature + this.logPrior[at]);
    const most = Math.max(...logits);
    const weights = logits.map((logit) => Math.exp(Math.max(logit - most, -30)));
    const total = sum(weights);
    return weights.map((weight) => weight / total);
  }
}

const runs = [];

function runAt(run) {
  const [, height, width] = given.blocks;
  if (!runs[run]) {
    const blocks = range(height).map((row) => [...rowOf(arrays.blocks, width, run * height + row)]);
    const transposed = range(width).map((column) => blocks.map((row) => row[column]));
    runs[run] = [new Side(blocks, rowOf(arrays.objectPriors, height, run)), new Side(transposed, rowOf(arrays.predicatePriors, width, run))];
  }
  return runs[run];
}

function flatScore(object, predicate) {
  const [count, height, width] = given.blocks;
  const said = [...ragged("seen", object.position)].map((each) => [each, 1])
    .concat([...ragged("borrowed", object.position)].map((each) => [each, given.borrowedWeight]));
  const users = seenPairs(objects, (each) => each === predicate.position).map((pair) => pair.object.position);
  const leftOut = new Array(count * height).fill(0); // the users that have no page, by run and cluster
  ragged("leftOut", predicate.position).forEach((place, at) => {
    leftOut[place] = ragged("leftOut", predicate.position, "leftOutCounts")[at];
  });
  const [lift, variance] = meanAndVariance(range(count).map((run) => {
    const [own, theirs] = runAt(run);
    const [profile, observed] = [new Array(width).fill(0), leftOut.slice(run * height, (run + 1) * height)];
    const add = (counts, cluster, weight) => {
      if (cluster >= 0) counts[cluster] += weight;
    };
    for (const [each, weight] of said) add(profile, arrays.predicateClusters[run * predicates.length + each], weight);
    for (const user of users) add(observed, arrays.objectClusters[run * objects.length + user], 1);
    const [clusters, prior] = [theirs.memberships(observed), given.predicatePrior];
    const roots = observed.map((seen, at) =>
      Math.sqrt((seen + prior) / (predicate.pairs * own.shares[at] + prior / dot(clusters, own.lifts[at]))));
    return 2 * Math.log(Math.max(dot(own.memberships(profile), roots), 1e-6));
  }));
  const popularity = arrays.objectPopularity[object.position] + arrays.predicatePopularity[predicate.position];
  const shortfall = Math.log1p((given.fittingLift * byChance(object, predicate)) / given.priorSightings);
  const oddity = (given.handful / Math.max(predicate.pairs, 1)) ** 2;
  return { score: lift + cosine(said, predicate) + popularity, variance: variance + oddity ** 2, ofOneUser: 1, shortfall };
}

function cosine(said, predicate) {
  const vectorOf = (each) => rowOf(arrays.vectors, arrays.vectors.length / predicates.length, each);
  const asked = vectorOf(predicate.position);
  const total = said.reduce((so, [each, weight]) => so.map((value, at) => value + weight * vectorOf(each)[at]), [...asked].fill(0));
  return dot(total, asked) / Math.max(Math.hypot(...total), 1);
}
