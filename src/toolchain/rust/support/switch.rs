/// Selects the mutant to run, and is appended to the mutant schemata.
/// locate/trial.rs describes it.
pub mod turnwise_switch {
    use std::cell::{Cell, RefCell};
    use std::io::{Read, Write, stdin, stdout};

    thread_local! {
        /// The steps, the marks, and then slots, each with its variant.
        static NUMBERS: RefCell<Vec<usize>> = RefCell::new(read_header());
        static VARIANT: Cell<usize> = const { Cell::new(0) };
    }

    fn read_header() -> Vec<usize> {
        let mut header = String::new();
        stdin().take(256).read_to_string(&mut header).expect("the header is text");
        header.split_whitespace().flat_map(str::parse).collect()
    }

    pub fn start() {
        NUMBERS.with(|_| ());
    }

    pub fn pick(slot: usize) -> usize {
        NUMBERS.with(|numbers| {
            let mut numbers = numbers.borrow_mut();
            if numbers[0] == 0 {
                println!("\x03");
                std::process::exit(0);
            }
            numbers[0] -= 1;
            if numbers[1] > 0 {
                numbers[1] -= 1;
                print!("\x01{slot}\x02");
                stdout().flush().expect("the output is open");
            }
            let pair = numbers[2..].chunks(2).find(|pair| pair[0] == slot);
            VARIANT.with(|variant| variant.set(pair.map_or(0, |pair| pair[1])));
        });
        picked()
    }

    pub fn picked() -> usize {
        VARIANT.with(Cell::get)
    }
}
