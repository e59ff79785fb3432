//! Mistakes that belong to no one exercise.

use super::mistake::Mistake;

pub static INPUT_PROMPT: Mistake = Mistake::new(
    "input-prompt",
    "the program prints a question before it reads input",
    "A judge treats everything you print as your answer. Read the input without asking for it.",
);

pub static INPUT_LAYOUT: Mistake = Mistake::new(
    "input-layout",
    "the program expects its input in a different layout from the one in the exercise",
    "Compare the input above with your code, line by line. What does your code get each time it \
     reads?",
);

pub static NO_FLUSH: Mistake = Mistake::new(
    "no-flush",
    "the prompt is printed but not flushed, so the player never sees it",
    "What you print waits in a buffer until you flush it. Do you flush before you read?",
);

pub static READS_ALL_INPUT: Mistake = Mistake::new(
    "reads-all-input",
    "the program waits for the end of its input before it answers",
    "You get the next line of input only after you print your line. Read one line at a time.",
);

pub static LINE_NOT_ENDED: Mistake = Mistake::new(
    "line-not-ended",
    "the prompt does not end with a newline",
    "The judge waits for a whole line before it sends more input.",
);

pub static MESSAGE_TEXT: Mistake = Mistake::new(
    "message-text",
    "a line has different words or a different layout than in the exercise",
    "A judge compares every letter, space and symbol. Compare your line with the expected one.",
);

pub static EXTRA_OUTPUT: Mistake = Mistake::new(
    "extra-output",
    "the program is right, but prints more than the exercise asks for",
    "A judge treats everything that you print as your answer. Remove debug output and prompts.",
);
