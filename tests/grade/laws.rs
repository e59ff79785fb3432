//! Two laws of marks, on seeded slips: one more slip of text or syntax costs just its price, and
//! the same fault costs the same in every language.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::class::{Class, rows};
use crate::common::{PYTHON, has, has_toolchain};

const SLIPS: [(&str, u64); 6] =
    [("syntax", 10), ("prompt", 5), ("label", 5), ("message", 5), ("debug", 5), ("pause", 5)];
/// Each with its mark. The search repairs `start` and `count`, but not `missing`.
const FAULTS: [(&str, u64); 4] = [("none", 100), ("start", 85), ("count", 70), ("missing", 85)];

/// `«name|with|without»` is a place where the program may have a slip or a fault.
struct Sample {
    file: &'static str,
    text: &'static str,
}

const IN_PYTHON: Sample = Sample {
    file: "main.py",
    text: r#"n = int(input(«prompt|"How many? "|»))
count = «count|1|0»
best = «start|0|-1000»
for i in range(n)«syntax||:»
    x = int(input())
    «debug|print("got", x)|»
    count += 1
    if x > best:
        best = x
«missing|if True:|if count == 0:
    print("No numbers")
else:»
    print("«message|Amount|Count»:", count)
    print(«label|"The largest is", |»best)
«pause|input("Press Enter to exit")|»
"#,
};
const IN_C: Sample = Sample {
    file: "main.c",
    text: r#"#include <stdio.h>
int main(void) {
    int n, x, count = «count|1|0», best = «start|0|-1000»;
    «prompt|printf("How many? ");|»
    scanf("%d", &n);
    for (int i = 0; i < n; i++) {
        scanf("%d", &x)«syntax||;»
        «debug|printf("got %d\n", x);|»
        count += 1;
        if (x > best) best = x;
    }
    «missing||if (count == 0) printf("No numbers\n"); else» {
        printf("«message|Amount|Count»: %d\n", count);
        printf("«label|The largest is |»%d\n", best);
    }
    «pause|printf("Press Enter to exit"); getchar();|»
    return 0;
}
"#,
};
const IN_CPP: Sample = Sample {
    file: "main.cpp",
    text: r#"#include <iostream>
using namespace std;
int main() {
    int n, x, count = «count|1|0», best = «start|0|-1000»;
    «prompt|cout << "How many? ";|»
    cin >> n;
    for (int i = 0; i < n; i++) {
        cin >> x«syntax||;»
        «debug|cout << "got " << x << endl;|»
        count += 1;
        if (x > best) best = x;
    }
    «missing||if (count == 0) cout << "No numbers" << endl; else» {
        cout << "«message|Amount|Count»: " << count << endl;
        cout << «label|"The largest is " << |»best << endl;
    }
    «pause|cout << "Press Enter to exit"; cin.get();|»
}
"#,
};
const IN_JAVA: Sample = Sample {
    file: "Main.java",
    text: r#"import java.util.Scanner;
public class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        «prompt|System.out.print("How many? ");|»
        int n = Integer.parseInt(in.nextLine()), count = «count|1|0», best = «start|0|-1000»;
        for (int i = 0; i < n; i++) {
            int x = Integer.parseInt(in.nextLine())«syntax||;»
            «debug|System.out.println("got " + x);|»
            count += 1;
            if (x > best) best = x;
        }
        «missing||if (count == 0) System.out.println("No numbers"); else» {
            System.out.println("«message|Amount|Count»: " + count);
            System.out.println(«label|"The largest is " + |»best);
        }
        «pause|System.out.println("Press Enter to exit"); in.nextLine();|»
    }
}
"#,
};
const IN_CSHARP: Sample = Sample {
    file: "Program.cs",
    text: r#"using System;
class Program {
    static void Main() {
        «prompt|Console.Write("How many? ");|»
        int n = int.Parse(Console.ReadLine()), count = «count|1|0», best = «start|0|-1000»;
        for (int i = 0; i < n; i++) {
            int x = int.Parse(Console.ReadLine())«syntax||;»
            «debug|Console.WriteLine("got " + x);|»
            count += 1;
            if (x > best) best = x;
        }
        «missing||if (count == 0) Console.WriteLine("No numbers"); else» {
            Console.WriteLine($"«message|Amount|Count»: {count}");
            Console.WriteLine($"«label|The largest is |»{best}");
        }
        «pause|Console.WriteLine("Press Enter to exit"); Console.ReadLine();|»
    }
}
"#,
};
const IN_JAVASCRIPT: Sample = Sample {
    file: "main.js",
    text: r#"const fs = require("fs");
«prompt|console.log("How many?");|»
const lines = fs.readFileSync(0, "utf8").split("\n");
const n = Number(lines[0]);
let count = «count|1|0», best = «start|0|-1000»;
for (let i = 0; i < n; i++) {
    const x = Number(lines[i + 1]«syntax||)»;
    «debug|console.log("got", x);|»
    count += 1;
    if (x > best) best = x;
}
«missing||if (count === 0) console.log("No numbers"); else» {
    console.log(`«message|Amount|Count»: ${count}`);
    console.log(«label|"The largest is", |»best);
}
"#,
};
const IN_RUST: Sample = Sample {
    file: "main.rs",
    text: r#"use std::io::stdin;
fn main() {
    let mut line = String::new();
    «prompt|println!("How many?");|»
    stdin().read_line(&mut line).unwrap();
    let n: i32 = line.trim().parse().unwrap();
    let mut count: i32 = «count|1|0»;
    let mut best: i32 = «start|0|-1000»;
    for _ in 0..n {
        line.clear()«syntax||;»
        stdin().read_line(&mut line).unwrap();
        let x: i32 = line.trim().parse().unwrap();
        «debug|println!("got {}", x);|»
        count += 1;
        if x > best { best = x; }
    }
    «missing||if count == 0 { println!("No numbers"); } else» {
        println!("«message|Amount|Count»: {}", count);
        println!("«label|The largest is |»{}", best);
    }
    «pause|println!("Press Enter to exit"); stdin().read_line(&mut line).unwrap();|»
}
"#,
};

impl Sample {
    fn with(&self, chosen: &[&str]) -> String {
        let mut parts = self.text.split(['«', '»']);
        let mut text = parts.next().unwrap().to_owned();
        while let (Some(place), Some(rest)) = (parts.next(), parts.next()) {
            let [name, with, without] = place.split('|').collect::<Vec<_>>()[..] else {
                panic!("{place}")
            };
            text.extend([if chosen.contains(&name) { with } else { without }, rest]);
        }
        text
    }
}

/// Each sample has each of the `faults` with a few slips, and then with one more.
fn marks_add_up(samples: &[Sample], faults: &[(&str, u64)], seed: u64) {
    if !has(PYTHON) {
        return;
    }
    let class = Class::of(&[]).locating();
    class.write("task/examples/1.in", "3\n4\n-2\n7\n");
    class.write("task/examples/1.out", "Count: 3\n7\n");
    class.write("task/input.txt", "{n: 0..9}\nrepeat n:\n  {-100..100}\n");
    let reference = "a = [int(input()) for _ in range(int(input()))]\n\
                     print(f'Count: {len(a)}\\n{max(a)}' if a else 'No numbers')\n";
    class.write("task/reference.py", reference);

    let (mut rng, mut expected) = (rand_pcg::Pcg64::seed_from_u64(seed), Vec::new());
    for sample in samples.iter().filter(|it| has_toolchain(it.file)) {
        let possible: Vec<_> = SLIPS.into_iter().filter(|it| sample.text.contains(it.0)).collect();
        for &(fault, mark) in faults {
            let count = rng.random_range(1..=4);
            let slips: Vec<_> = possible.sample(&mut rng, count).copied().collect();
            for slips in [&slips[1..], &slips[..]] {
                let names: Vec<&str> =
                    [fault].into_iter().chain(slips.iter().map(|it| it.0)).collect();
                let path = format!(
                    "{}-{}/{}",
                    sample.file.replace(".", "-"),
                    names.join("-"),
                    sample.file
                );
                class.add(&path, sample.with(&names));
                expected
                    .push(format!("{path} {}", mark - slips.iter().map(|it| it.1).sum::<u64>()));
            }
        }
    }
    let results = &class.json(&["--exercise", "task", "--games", "120"])["results"];
    let found = rows(results, &["path", "mark"]);
    expected.retain(|row| !found.contains(row));
    assert!(
        expected.is_empty(),
        "{expected:#?} are not in {:#?}",
        rows(results, &["path", "mark", "mark_reasons"])
    );
}

#[test]
#[ignore = "slow, so .ci/full runs it"]
fn a_slip_costs_its_price_and_a_fault_the_same_in_python_and_c() {
    marks_add_up(&[IN_PYTHON, IN_C], &FAULTS[2..], 1);
}

#[test]
#[ignore = "builds some sixty programs, in every language"]
fn a_slip_costs_its_price_and_a_fault_the_same_in_every_language() {
    marks_add_up(
        &[IN_PYTHON, IN_C, IN_CPP, IN_JAVA, IN_CSHARP, IN_JAVASCRIPT, IN_RUST],
        &FAULTS,
        2,
    );
}
