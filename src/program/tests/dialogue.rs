//! Dialogues: a reply for each line, and what becomes of a program that falls out of step.

use super::*;

const WHOLE: &str = "? 0\n? 1\n? 2\ndone\n";

fn converses(name: &str, source: &str, has_worker: bool) {
    let Some(program) = program(name, source) else { return };
    assert_eq!(both_ways(&program, &echo(3)), (WHOLE.into(), Ending::Exited, has_worker));
    assert_eq!(both_ways(&program, &echo(3500)).1, Ending::Exited);

    let mut other = echo(3);
    other.dialogue.as_mut().unwrap().expected[1] = "something else".into();
    assert_eq!(both_ways(&program, &other), (WHOLE.into(), Ending::Stopped, has_worker));
    // It goes on asking after the last line that it owes.
    other.opening = "9\n".into();
    let expected = ("? 0\n? 1\n? 2\n? 3\n".into(), Ending::Stopped, has_worker);
    assert_eq!(both_ways(&program, &other), expected);
}

cases!(converses {
    python: "a.py", "last = 0\nfor _ in range(int(input())):\n    print('?', last)\n    last = input()\nprint('done')", true;
    javascript: "a.js",
        "let left; const lines = require('readline').createInterface({ input: process.stdin });
         lines.on('line', (line) => {
           if (left === undefined) [left, line] = [+line, 0];
           if (left--) console.log('?', line); else { console.log('done'); lines.close() } })", true;
    javascript_reading_bytes: "a.js",
        "const fs = require('fs'), byte = Buffer.alloc(1);
         function line() { let text = ''; while (fs.readSync(0, byte, 0, 1) && byte[0] != 10) text += byte; return text }
         for (let left = +line(), last = 0; left--; last = line()) fs.writeSync(1, `? ${last}\\n`);
         console.log('done')", true;
    java: "a.java",
        "class A { public static void main(String[] a) { var in = new java.util.Scanner(System.in);
           for (int left = in.nextInt(), last = 0; left-- > 0; last = in.nextInt()) System.out.println(\"? \" + last);
           System.out.println(\"done\"); } }", true;
    csharp: "a.cs",
        "var last = \"0\";
         for (int left = int.Parse(Console.ReadLine()); left-- > 0; last = Console.ReadLine()) Console.WriteLine($\"? {last}\");
         Console.WriteLine(\"done\");", true;
    c: "a.c", &c_source(
        r#"int left, last = 0;
           for (scanf("%d", &left); left--; scanf("%d", &last)) printf("? %d\n", last), fflush(stdout);
           puts("done");"#), false;
});

fn is_idle(name: &str, source: &str, heard: usize, woken_by: Wake) {
    if let Some(program) = program(name, source) {
        let (output, ending, _) = both_ways(&program, &echo(3));
        assert_eq!((output.as_str(), ending), (WHOLE, Ending::Idle { heard, woken_by }));
    }
}

cases!(is_idle {
    c_without_a_flush: "a.c", &c_source(
        r#"int left, last = 0; char line[99];
           for (scanf("%d", &left); left--; scanf("%d", &last)) sprintf(line, "? %d", last), puts(line);
           puts("done");"#), 0, Wake::AllReplies;
    python_without_a_flush: "a.py",
        "import sys\nlast = 0\nfor _ in range(int(input())):\n    print('?', last)\n    last = int(sys.stdin.readline())\nprint('done')",
        0, Wake::AllReplies;
    python_reading_before_it_asks: "a.py",
        "for _ in range(int(input())):\n    print('?', int(input()) - 1)\nprint('done')", 0, Wake::NextReply;
    java_without_a_flush: "a.java",
        "class A { public static void main(String[] a) { var in = new java.util.Scanner(System.in);
           var out = new java.io.PrintWriter(System.out);
           for (int left = in.nextInt(), last = 0; left-- > 0; last = in.nextInt()) out.println(\"? \" + last);
           out.println(\"done\"); out.close(); } }", 0, Wake::AllReplies;
    csharp_without_a_flush: "a.cs",
        "var output = new StreamWriter(Console.OpenStandardOutput()); var last = \"0\";
         for (int left = int.Parse(Console.ReadLine()); left-- > 0; last = Console.ReadLine()) output.WriteLine($\"? {last}\");
         output.WriteLine(\"done\"); output.Flush();", 0, Wake::AllReplies;
    javascript_waiting_for_the_end: "a.js",
        "console.log('? 0'); process.stdin.resume().on('end', () => console.log('? 1\\n? 2\\ndone'))", 4, Wake::EndOfInput;
});

fn ends(body: &str, output: &str, ending: Ending) {
    let program = c_program(&format!("setbuf(stdout, 0); {body}"), &impatient());
    assert_eq!(fresh(&program, &echo(1)), (output.into(), ending));
}

cases!(ends {
    with_blank_lines_and_no_last_newline: r#"printf("\n ? 0 \n\ndone");"#, "\n ? 0 \n\ndone", Ending::Exited;
    with_output_after_the_last_line: r#"puts("? 0\ndone"); while (getchar() != EOF); puts("more");"#,
        "? 0\ndone\nmore\n", Ending::Exited;
    with_an_exit_in_the_middle: r#"close(0); puts("? 0");"#, "? 0\n", Ending::Exited;
    with_a_crash_in_the_middle: r#"puts("? 0"); return 3;"#, "? 0\n", crashed("exit code 3", None);
    with_a_wrong_line_and_a_crash: r#"puts("? 9"); abort();"#, "? 9\n", Ending::Stopped;
    with_a_wrong_line_and_a_stall: r#"puts("? 9"); while (getchar() != EOF);"#, "? 9\n", Ending::Stopped;
    with_a_wrong_line_and_a_loop: r#"puts("? 9"); for (;;);"#, "? 9\n", Ending::Stopped;
    with_endless_wrong_lines: r#"for (;;) puts("no");"#, "no\nno\n", Ending::Stopped;
    in_silence: "while (getchar() != EOF);", "", Ending::Exited;
    with_a_loop_after_the_end: r#"puts("? 0\ndone"); for (;;);"#, "? 0\ndone\n", Ending::TimeLimit;
});

fn is_not_idle(name: &str, source: &str) {
    if let Some(program) = program(name, source) {
        assert_eq!(fresh(&program, &echo(1)), ("? 0\ndone\n".into(), Ending::Exited));
    }
}

cases!(is_not_idle {
    while_it_sleeps: "a.c", &c_source(r#"sleep(1); puts("? 0\ndone");"#);
    while_one_thread_reads_and_another_sleeps: "a.py",
        "import sys, threading, time\nthreading.Thread(target=sys.stdin.read).start()\ntime.sleep(1)\nprint('? 0\\ndone', flush=True)";
    while_a_timer_is_pending: "a.js", "process.stdin.resume(); setTimeout(() => console.log('? 0\\ndone'), 1000)";
});
