//! A teacher's `driver.*`, which is built with the student's functions.

use serde_json::Value;

use crate::common::has_toolchain;
use crate::desk::{Desk, assert_refused, assert_says, json, sample};

/// A driver that prints `share(a, b)` for two numbers, and a right file with a main program of its
/// own. That has `a / b` on its second line.
struct Sample {
    ending: &'static str,
    driver: &'static str,
    right: &'static str,
}

const C: Sample = Sample {
    ending: "c",
    driver: "#include <stdio.h>\nint share(int a, int b);\nint main(void) {\n\
             int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\\n\", share(a, b));\n}\n",
    right: "static int share(int a, int b) {\nreturn b == 0 ? 0 : a / b;\n}\n\
            void main() { puts(\"mine\"); }",
};
const CPP: Sample = Sample {
    ending: "cpp",
    driver: "#include <iostream>\n\
             int main() { int a, b; std::cin >> a >> b; std::cout << share(a, b) << '\\n'; }\n",
    right: "int share(int a, int b) {\nreturn b == 0 ? 0 : a / b;\n}\nint main() { share(1, 2); }",
};
const JAVA: Sample = Sample {
    ending: "java",
    driver: "import java.util.Scanner;\npublic class TestMain {\n\
             public static void main(String[] args) { Scanner in = new Scanner(System.in);\n\
             System.out.println(Main.share(in.nextInt(), in.nextInt())); } }\n",
    right: "package week.one; public class Main { static int share(int a, int b) {\n\
            return b == 0 ? 0 : a / b;\n}\n\
            public static void main(String[] args) { System.out.println(1); } }",
};
const CSHARP: Sample = Sample {
    ending: "cs",
    driver: "class Driver { static void Main() { var words = Console.ReadLine().Split();\n\
             Console.WriteLine(Program.share(int.Parse(words[0]), int.Parse(words[1]))); } }\n",
    right: "namespace Week.One; class Program { public static int share(int a, int b) {\n\
            return b == 0 ? 0 : a / b;\n}\nstatic void Main() { Console.WriteLine(1); } }",
};
const RUST: Sample = Sample {
    ending: "rs",
    driver: "use std::io;\nfn main() { let text = io::read_to_string(io::stdin()).unwrap();\n\
             let all: Vec<i32> = text.split_whitespace().flat_map(str::parse).collect();\n\
             println!(\"{}\", share(all[0], all[1])); }\n",
    right: "use std::io; fn share(a: i32, b: i32) -> i32 {\n\
            return if b == 0 { 0 } else { a / b };\n}\nfn main() { println!(\"mine\"); }",
};

impl Sample {
    fn desk(&self) -> Option<Desk> {
        let [driver, reference] = ["driver", "reference"].map(|it| format!("{it}.{}", self.ending));
        Desk::with(&[
            ("examples/1.in", "7 2\n"),
            ("examples/1.out", "3\n"),
            ("input.txt", "{0..20} {0..5}\n"),
            (&driver, self.driver),
            (&reference, self.right),
        ])
        .filter(|_| has_toolchain(&driver))
    }

    fn check(&self, desk: &Desk, program: &str, flags: &[&str]) -> Value {
        let name = format!("mine/work.{}", self.ending);
        desk.write(&name, program);
        let arguments = ["check", &name, "--exercise", "task", "--tests", "40", "--json"];
        json(&desk.run(&[&arguments, flags].concat()))
    }

    fn works(&self) {
        let Some(desk) = self.desk() else { return };
        // As a student has it who tries the function at home.
        desk.write(&format!("mine/driver.{}", self.ending), self.driver);
        let report = self.check(&desk, self.right, &[]);
        assert_eq!(report["verdict"], "accepted", "{report:#}");

        let report = self.check(&desk, &self.right.replace("a / b", "a % b"), &[]);
        let location = &report["locations"][0];
        assert_eq!(location["line"], 2, "{report:#}");
        assert_eq!(location["evidence"], "repair", "{report:#}");

        let report = self.check(&desk, &self.right.replace("b == 0", "b == 9"), &["--no-locate"]);
        assert_eq!(report["failures"][0]["crash"]["line"], 2, "{report:#}");

        let report = self.check(&desk, &self.right.replace("share", "divide"), &["--no-locate"]);
        let error = report["compile_error"].as_str().unwrap();
        assert_says(
            error,
            &format!("work.{0} compiles alone, but not with driver.{0}", self.ending),
        );
        assert_says(error, "share");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn in_c() {
    C.works();
}

#[test]
#[ignore = "slow, so .ci/full runs it"]
fn in_the_other_languages() {
    [CPP, JAVA, CSHARP, RUST].iter().for_each(Sample::works);
}

#[test]
fn a_students_own_error_comes_without_the_driver() {
    let Some(desk) = C.desk() else { return };
    let error = |program| C.check(&desk, program, &["--no-locate"])["compile_error"].to_string();
    let own = error("int share(int a, int b) { return 0; }\nint main() { return x; }");
    assert!(own.contains("work.c:2") && own.contains("main"), "{own}");
    assert!(!own.contains("driver") && !own.contains("tw_"), "{own}");
    assert_says(&error("double share(int a, int b) { return 0; }"), "conflicting types");
}

#[test]
fn a_faulty_driver_judges_nobody() {
    for (name, text, words) in [
        ("driver.c", "int main(void) { return }", "driver.c:1"),
        ("driver.c", "int main(void) { return other(); }", "there is no function `other`"),
        ("driver.c", "int helper;", "driver.c: there is no function `main`"),
        ("mistakes/other.py", "print(1)", "mistakes/other.py is built with driver.c"),
    ] {
        let Some(desk) = C.desk() else { return };
        desk.write(&format!("task/{name}"), text);
        desk.write("work.c", C.right);
        assert_refused(&desk.run(&["check", "work.c", "--exercise", "task"]), words);
    }
    for (name, words) in [("driver.py", "set `calls = true`"), ("driver.c", "needs a reference")] {
        let Some(desk) = Desk::with(&[(name, "")]) else { return };
        assert_refused(&desk.check("print(7)", &[]), words);
    }
}

#[test]
fn another_language_or_a_command_is_refused() {
    let Some(desk) = C.desk() else { return };
    assert_refused(&desk.check("print(3)", &[]), "has to be solved in C, and student.py is not");
    let command = desk.run(&["check", "--exercise", "task", "--", crate::common::PYTHON, "-V"]);
    assert_refused(&command, "needs the program's source file");
}

#[test]
#[ignore = "slow, so .ci/full runs it"]
fn a_handout_and_a_class_have_the_driver_too() {
    let Some(desk) = Desk::empty().filter(|_| has_toolchain("a.c")) else { return };
    let exercise = sample("digit-sum");
    let text = |name| std::fs::read_to_string(format!("{exercise}/{name}")).unwrap();
    desk.write("class/ann/sum.c", text("reference.c"));
    desk.write("class/ann/driver.c", text("driver.c"));
    desk.write("class/bob/sum.c", text("mistakes/ignores-negatives.c"));
    desk.run(&["export", "--exercise", &exercise, "--format", "turnwise", "--out", "out.zip"]);
    let checked = desk.run(&["check", "class/bob/sum.c", "--exercise", "out.zip", "--no-locate"]);
    assert_says(&checked.stdout, "negative number gives 0");

    let graded = desk.run(&["grade", "class", "--exercise", &exercise, "--tests", "40", "--json"]);
    let rows = json(&graded)["results"].take();
    let verdicts: Vec<_> = rows.as_array().unwrap().iter().map(|it| &it["verdict"]).collect();
    assert_eq!(verdicts, ["accepted", "wrong_answer"], "{rows:#}");
}
