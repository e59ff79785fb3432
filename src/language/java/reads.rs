//! Marks where a Java program reads. Its readers have buffers, so they get a stream in place of
//! `System.in` that gives out one word at a time.

use crate::language::spec::mark::{PROMPT, READ, READ_ON};
use crate::language::spec::{Changes, surround, with_helper};
use crate::language::syntax::{Node, Tree};

pub fn mark_reads(tree: &Tree, file: usize) -> String {
    let is_call_of = |node: Node, names: &[&str]| {
        node.kind() == "method_invocation"
            && node.field("name").is_some_and(|it| names.contains(&it.text()))
    };
    // Our stream must say that nothing is waiting, or else a reader would take it all at once.
    let polls = tree.root().descendants().any(|it| is_call_of(it, &["ready", "available"]));
    let mut changes = Changes::new();
    for node in tree.root().descendants() {
        if node.kind() == "field_access" && node.text() == "System.in" && !polls {
            changes.push((node.range(), format!("TwInput{file}.IN")));
        } else if is_call_of(node, &["readln"]) && node.text().starts_with("IO.") {
            let Some(list) = node.field("arguments") else { continue };
            let read = format!("\"\\{READ:o}\"");
            match list.named_children().next() {
                Some(text) => {
                    let before = format!("\"\\{PROMPT:o}\" + (");
                    surround(&mut changes, text, before, &format!(") + {read}"));
                }
                None => changes.push((list.start() + 1..list.start() + 1, read)),
            }
        }
    }
    let helper = format!(
        r"interface TwInput{file} {{
            java.io.InputStream IN = new java.io.InputStream() {{
                int last = '\n';
                public int read() throws java.io.IOException {{
                    if (last <= ' ') System.out.write(last == '\n' ? {READ} : {READ_ON});
                    return last = System.in.read();
                }}
                public int read(byte[] to, int start, int most) throws java.io.IOException {{
                    int count = 0;
                    while (count < most && read() >= 0) {{
                        to[start + count++] = (byte) last;
                        if (last <= ' ') break;
                    }}
                    return count == 0 && most > 0 ? -1 : count;
                }}
                public void close() throws java.io.IOException {{ System.in.close(); }}
            }};
        }}"
    );
    with_helper(tree, changes, &helper)
}
