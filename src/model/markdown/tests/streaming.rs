use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::model::testing::seeded;

/// Blocks as a model writes them.
const BLOCKS: &[&str] = &[
    "Turn on **safe mode** first, then *wait* for `the lock` to ~~clear~~ open & go.",
    "**提示（必读）：**先备份配置，这是**“重点”**的，3~5 天。",
    "## A ***heading*** with [a link](https://example.com/a_(b)) in it",
    "Solo is $7 and Team is **$19**, so \\(a_1\\) and $c_3$ differ[^1] &amp; more.",
    "$$\na^2\n=\nb\n$$",
    "- one\n- **two**\n  - nested `code`\n- [x] done\n- [ ] open",
    "1. first\n\n   ```sh\n   ls\n\n   pwd\n   ```\n2. second",
    "```rust\nfn main() {\n    let a = `b`;\n}\n```",
    "| a | b |\n|---|--:|\n| **1** | 2<br>3 |\n| `x|y` | 4 |",
    "> [!NOTE]\n> Quoted _words_\n> go on",
    "<details>\n<summary>More</summary>\n\nInside\n\n</details>",
    "See https://example.com/a_b and src/lib.rs:12 or ![a picture](a.png) here.",
    "---",
];

/// Pieces from which any mess can be made.
const SCRAPS: &[&str] = &[
    "*",
    "**",
    "_",
    "~",
    "~~",
    "`",
    "```",
    "$",
    "$$",
    "\\",
    "\\(",
    "\\)",
    "\\[",
    "\\]",
    "[",
    "]",
    "](",
    "(",
    ")",
    "![",
    "[^1]",
    "[^1]: ",
    "[a]: b",
    "__a",
    "__",
    "/",
    ".",
    "---\na:",
    "<",
    ">",
    "> ",
    "<br>",
    "<details>",
    "</details>",
    "<summary>",
    "</summary>",
    "|",
    "|-|",
    "- ",
    "- [x] ",
    "1. ",
    "#",
    "# ",
    "=",
    "---",
    "&",
    "&amp;",
    ":",
    "\n",
    "\n",
    "\n\n",
    "\r\n",
    "\r",
    " ",
    "  ",
    "    ",
    "\t",
    "\0",
    "\u{feff}",
    "\u{3000}",
    "a",
    "7",
    "é",
    "字",
    "。",
    "🧪",
    "https://a.b/",
    "a/b.rs",
    "some more words that fill up the window, ",
];

/// A stream and the tree that its patches have built.
#[derive(Default)]
struct Reader {
    stream: Stream,
    tree: Vec<Node>,
}

impl Reader {
    fn read(&mut self, text: &str, finished: bool) -> &[Node] {
        let patch = self.stream.update(text, finished);
        apply(&mut self.tree, &patch.settled, patch.nodes);
        &self.tree
    }
}

fn apply(tree: &mut Vec<Node>, settled: &[usize], nodes: Vec<Node>) {
    let mut nodes = nodes.into_iter();
    let mut kept = settled.first().copied().unwrap_or(0);
    if settled.len() > 1 {
        apply(&mut tree[kept].children, &settled[1..], nodes.next().unwrap().children);
        kept += 1;
    }
    assert!(kept <= tree.len());
    tree.truncate(kept);
    tree.extend(nodes);
}

/// Ever longer starts of `text`, growing by each of `steps` in turn.
fn prefixes<'a>(text: &'a str, steps: &'a [usize]) -> impl Iterator<Item = &'a str> {
    let mut end = 0;
    steps.iter().cycle().map_while(move |step| {
        (end < text.len()).then(|| {
            end = text.ceil_char_boundary(end + step);
            &text[..end]
        })
    })
}

/// Each visible character, with the emphasis and the kind of block around it.
fn styled(nodes: &[Node], style: &str) -> Vec<(char, String)> {
    let characters = |node: &Node| match &node.kind {
        Kind::Text(text) | Kind::Lines(text) | Kind::Math { source: text, .. } => {
            text.chars().filter(|c| !c.is_whitespace()).map(|c| (c, style.to_owned())).collect()
        }
        Kind::Link(_) => styled(&node.children, style),
        kind => styled(&node.children, &format!("{style}/{kind:?}")),
    };
    nodes.iter().flat_map(characters).collect()
}

#[test]
fn nothing_shown_is_ever_taken_back_or_restyled() {
    let text = BLOCKS.join("\n\n");
    let whole = styled(&parse(&text), "");
    let mut reader = Reader::default();
    let mut length = 0;
    for prefix in prefixes(&text, &[1]) {
        let shown = styled(reader.read(prefix, false), "");
        assert!(whole.starts_with(&shown) && shown.len() >= length, "{prefix:?} shows {}", outline(&reader.tree));
        length = shown.len();
    }
    assert_eq!(length, whole.len());
}

#[test]
fn open_markers_already_apply() {
    let shown = |text| outline(Reader::default().read(text, false));
    assert_eq!(shown("Turn on **safe mo"), "p(Turn on strong(safe mo))");
    assert_eq!(shown("Run **`cargo te"), "p(Run strong(code(cargo te)))");
    assert_eq!(shown("It is $7 and then"), "p(It is $7 and then)");
    assert_eq!(shown("```rust\nlet a\n``"), "fence[rust](let a\n)");
}

#[test]
fn work_per_chunk_does_not_grow_inside_any_long_block() {
    for (start, repeated) in [
        ("", "A short paragraph.\n\n"),
        ("", "one long line with **bold** and `code`, "),
        ("", "plain words only "),
        ("", "没有空格的一段中文，"),
        ("", "a line of one paragraph\n"),
        ("an *unclosed marker ", "and then words "),
        ("```rust\n", "let a = 1;\n\n"),
        ("1. Run:\n\n   ```sh\n", "   echo a\n"),
        ("", "- an item\n"),
        ("", "1. a loose item\n\n"),
        ("- outer\n", "  - [x] inner\n"),
        ("- outer\n\n", "  another paragraph\n\n"),
        ("| a | b |\n|---|---|\n", "| 1 | **2** |\n"),
        ("> [!TIP]\n", "> quoted\n>\n"),
        ("> - ", "words in a quoted item "),
        ("<details>\n<summary>a</summary>\n\n", "inside\n\n"),
    ] {
        let text = format!("{start}{}", repeated.repeat(12_000 / repeated.len()));
        let mut reader = Reader::default();
        for prefix in prefixes(&text, &[61]) {
            reader.read(prefix, false);
            assert!(reader.stream.unsettled_bytes() < 2500, "{start:?} {repeated:?} at {}", prefix.len());
        }
        assert!(reader.tree == Reader::default().read(&text, false), "{start:?} {repeated:?}");
    }
}

#[test]
fn a_different_text_starts_afresh() {
    let mut reader = Reader::default();
    reader.read(&"first attempt\n\n".repeat(100), false);
    let retry = "second attempt\n\n".repeat(200);
    assert_eq!(reader.read(&retry, false), parse(&retry));
}

#[test]
fn a_long_paragraph_can_still_become_a_heading() {
    let text = format!("{}\n===\nafter", "word ".repeat(400));
    let mut reader = Reader::default();
    for prefix in prefixes(&text, &[7]) {
        reader.read(prefix, false);
    }
    assert_eq!(reader.tree, parse(&text));
}

fn steps() -> impl Strategy<Value = Vec<usize>> {
    prop::collection::vec(1..120_usize, 1..8)
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn every_moment_equals_a_fresh_reading(blocks in prop::collection::vec(select(BLOCKS), 1..40), steps in steps()) {
        let text = blocks.join("\n\n");
        let mut reader = Reader::default();
        for prefix in prefixes(&text, &steps) {
            prop_assert_eq!(outline(reader.read(prefix, false)), outline(Reader::default().read(prefix, false)));
        }
        prop_assert_eq!(reader.read(&text, true), parse(&text));
    }

    #[test]
    fn any_mess_streams_to_a_fresh_render(scraps in prop::collection::vec(select(SCRAPS), 0..500), steps in steps()) {
        let text = scraps.concat();
        let mut reader = Reader::default();
        for prefix in prefixes(&text, &steps) {
            reader.read(prefix, false);
        }
        prop_assert_eq!(reader.read(&text, true), parse(&text));
    }

    #[test]
    fn no_mask_ever_shows(scraps in prop::collection::vec(select(SCRAPS), 0..60)) {
        let text = scraps.concat().replace("[x]", "[ ]");
        for finished in [false, true] {
            let shown = text_of(Reader::default().read(&text, finished));
            prop_assert!(!shown.contains(['%', 'x', '«', '𠀀', '𐄀']), "{:?} shows {:?}", text, shown);
        }
    }
}
