'use strict'
const lines = require('fs').readFileSync(0, 'utf8').split('\n')
class Tally {
  constructor(name) { this.name = name; this.seen = new Map() }
  add(value) { this.seen.set(value, 1) }
}
const larger = (one, other) => { return one > other ? one : other }
const list = lines[1].split(' ').map(Number)
const tally = new Tally('all\n')
let best = list[0], count
for (const value of list) {
  if (value < 0) continue
  else if (value > 2) tally.add(value)
  best = larger(best, value)
}
;[list[0], list[1]] = [list[1], list[0]]
const { name } = tally
count = 1
do count--; while (count > 0)
switch (count) {
  case 0: console.log(best); break
}
