// Wrong programs to try.

import memoryInJavaScript from '../../../examples/class/student-03/memory.js?raw';
import typing from '../../../examples/class/student-05/typing_game.py?raw';
import memory from '../../../examples/programs/memory_game.py?raw';
import rps from '../../../examples/programs/rps_game.py?raw';

export const EXAMPLES = [
  { title: 'Memory in JavaScript', name: 'memory.js', text: memoryInJavaScript },
  { title: 'Memory in Python', name: 'memory_game.py', text: memory },
  { title: 'Typing in Python', name: 'typing_game.py', text: typing },
  { title: 'Rock, paper, scissors in Python', name: 'rps_game.py', text: rps },
];
