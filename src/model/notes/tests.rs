use std::ops::Range;

use proptest::prelude::*;

use super::*;
use crate::i18n::Language::{self, Chinese, English};
use crate::model::offsets::ByteOffset;
use crate::model::testing::seeded;

fn note(source: Source, quote: &str, comment: &str) -> Note {
    Note { source, quote: quote.to_owned(), comment: comment.to_owned() }
}

fn reply(number: u32) -> Source {
    Source::Turn { part: Part::Reply, number: Some(number) }
}

fn setup_lines() -> Source {
    Source::File { path: "docs/setup.md".to_owned(), lines: Some(Span(42, 45)) }
}

#[test]
fn writes_the_documented_layout() {
    let notes = [
        note(reply(3), "retries are unbounded", "Cap them at five."),
        note(setup_lines(), "first quoted line\nsecond quoted line", "Out of date."),
    ];
    let expected = "Please revise.\n\n---\n\n[Notes] My notes on the quoted passages follow.\n\n\
        - On: reply in turn 3\n  Quote:\n  > retries are unbounded\n  Note: Cap them at five.\n\n\
        - On: file docs/setup.md, lines 42–45\n  Quote:\n  > first quoted line\n  > second quoted line\n  \
        Note: Out of date.";
    assert_eq!(format("Please revise.", &notes, English), expected);
}

#[test]
fn writes_chinese_from_the_tag_when_nothing_was_typed() {
    let notes = [note(reply(3), "重试", "最多五次\n然后报错"), note(setup_lines(), "旧", "")];
    let expected = "〔注释〕下面是我给所引段落写的注释。\n\n\
        - 针对：第 3 轮回答\n  引用：\n  > 重试\n  注释：最多五次\n    然后报错\n\n\
        - 针对：文件 docs/setup.md 第 42–45 行\n  引用：\n  > 旧";
    assert_eq!(format(" ", &notes, Chinese), expected);
}

#[test]
fn reads_what_the_annotation_plugin_writes() {
    let chinese = "改一下\n\n---\n\n〔注释〕随便哪句开场白。\n\n\
        1) 针对：第 3 轮回答\n   引用：\n   > 甲\n   > 乙\n   注释：第一行\n第二行\n\n\
        2) 针对：当前文档\n   引用：\n   > 丙\n   注释：\n";
    let notes = vec![note(reply(3), "甲\n乙", "第一行\n第二行"), note(Source::Other("当前文档".to_owned()), "丙", "")];
    assert_eq!(parse(chinese), Parsed { text: "改一下", notes });

    let english = "---\n\n[Annotations] Hello.\n\n1) Regarding: file docs/setup.md, lines 42–45\n   Quote:\n   > a\n   \
        Annotation: b";
    assert_eq!(parse(english), Parsed { text: "", notes: vec![note(setup_lines(), "a", "b")] });
}

#[test]
fn text_that_only_resembles_notes_stays_text() {
    for text in [
        "[Notes] from the meeting",
        "[Notes]\n\n- On: Monday\n- On: Tuesday",
        "See\n[Notes]\n\n- On: x\n  Quote:\n  > y",
        "[Notes]\n\n- On: x\n  Quote:\n  > y\nAnd one more thing.",
    ] {
        assert_eq!(parse(text), Parsed { text, notes: Vec::new() });
    }
}

/// `marked` has the quote between ⟦ and ⟧.
fn unmark(marked: &str) -> (String, Option<Range<ByteOffset>>) {
    let span = marked.find('⟦').zip(marked.find('⟧')).map(|(start, end)| ByteOffset(start)..ByteOffset(end - 3));
    (marked.replace(['⟦', '⟧'], ""), span)
}

#[track_caller]
fn check_anchor(made_on: &str, found_in: &str) {
    let ((text, span), (changed, expected)) = (unmark(made_on), unmark(found_in));
    let span = span.unwrap();
    let anchor = Anchor::new(&text, &span).unwrap();
    assert_eq!(anchor.locate(&changed, &text[span.start.0..span.end.0]), expected);
}

#[test]
fn a_quote_follows_its_text() {
    check_anchor("🧪𠮷 run it, ⟦run it⟧, run it now", "🧪𠮷 run it, ⟦run it⟧, run it now, and run it, run it");
    check_anchor("# A\nCache A ⟦expires⟧.\nCache B expires.", "Cache B expires.\nnew\nCache A ⟦expires⟧ daily.");
    check_anchor("one\n⟦a sentence long enough to know⟧\ntwo", "Now ⟦a sentence long enough to know⟧, moved.");
    check_anchor("[net]\ntimeout = ⟦30⟧\nretries = 5", "retries = 30\ntimeout = ⟦30⟧ # seconds");
    check_anchor("one\n⟦two⟧\nthree", "1\n⟦two⟧\n3");
    check_anchor("go()\n⟦retry()⟧\nend()", "if x:\n    go()\n    ⟦retry()⟧\n    end()");
    check_anchor("{\n  ⟦\"on\": true⟧\n}", "{\n  ⟦\"on\": true⟧,\n  \"b\": 1\n}");
    check_anchor("a:\n  ⟦on⟧\nb:\n  on\n", "# new\na:\n  ⟦on⟧\nb:\n  on\n");
}

#[test]
fn a_look_alike_never_inherits_a_note() {
    let rest = "# Caches\nCache B expires hourly.\n";
    check_anchor("# Caches\n⟦Cache A expires hourly.⟧\nCache B expires hourly.\n", rest);
    check_anchor("# Caches\nCache A ⟦expires hourly.⟧\nCache B expires hourly.\n", rest);
    check_anchor("# Caches\n⟦Cache⟧ A expires hourly.\nCache B expires hourly.\n", rest);
    check_anchor("a:\n  ⟦on⟧\nb:\n  on\n", "a:\nb:\n  on\n");
    check_anchor("Wait ⟦five⟧ seconds.", "There are five steps.");
    for changed in
        ["timeout = 10\nretries = 30", "timeout = 10\nretries = 5\nport = 8030", "timeout = 300\nretries = 5"]
    {
        check_anchor("timeout = ⟦30⟧\nretries = 5", changed);
    }
    check_anchor("Cache A ⟦expires hourly.⟧\nCache B expires daily.", "Cache B expires hourly.");
    check_anchor("⟦max_retry_count: 30⟧\nend", "max_retry_count: 3000\nend");
}

#[test]
fn a_file_note_follows_its_text_through_new_indentation_and_wrapping() {
    for (made_on, found_in) in [
        ("a\n⟦let one = 1;\nlet two = 2;⟧\n", "a\nif x {\n⟦  let one = 1;\n  let two = 2;⟧\n}"),
        ("先说：⟦重试次数\n必须有上限⟧。", "新的一行\n先说：⟦重试次数必须有上限⟧。"),
    ] {
        let ((text, span), (changed, expected)) = (unmark(made_on), unmark(found_in));
        let (span, expected) = (span.unwrap(), expected.unwrap());
        let place =
            Place { passage: "file:a".into(), seq: None, rendered: false, anchor: Anchor::new(&text, &span).unwrap() };
        let source = |lines| Source::File { path: "a".into(), lines };
        let quote = text[span.start.0..span.end.0].to_owned();
        let note = PendingNote { source: source(None), quote, place: Some(place), ..pending() };
        let followed = note.followed(&changed, &|span| Some(lines_of(&changed, span)));
        assert_eq!(followed.quote, changed[expected.start.0..expected.end.0]);
        assert_eq!(followed.source, source(Some(lines_of(&changed, &expected))));
    }
}

#[test]
fn a_bare_quote_is_found_only_where_it_is_alone() {
    assert_eq!(Anchor::bare().locate("go on", "on"), Some(ByteOffset(3)..ByteOffset(5)));
    assert_eq!(Anchor::bare().locate("on and on", "on"), None);
}

#[test]
fn a_selection_loses_stray_space_but_not_its_indentation() {
    for (selected, quoted) in [
        ("one⟦ two \n\n⟧three", "one ⟦two⟧ \n\nthree"),
        ("if a:\n    ⟦b\n    c⟧", "if a:\n⟦    b\n    c⟧"),
        ("if a:⟦\n    b⟧", "if a:\n⟦    b⟧"),
        ("if a:\n    ⟦b⟧", "if a:\n    ⟦b⟧"),
        ("a⟦ \n⟧b", "a \nb"),
    ] {
        let (text, span) = unmark(selected);
        assert_eq!(tidy(&text, span.unwrap()), unmark(quoted).1, "{selected}");
    }
}

fn pending() -> PendingNote {
    let record = r#"{"id":"a","created":1,"source":{"turn":{"part":"reply","number":3}},"quote":"q","comment":"fix"}"#;
    serde_json::from_str(record).unwrap()
}

#[test]
fn sending_clears_a_note_but_not_what_changed_meanwhile() {
    let receipt = pending().receipt().unwrap();
    assert!(!pending().after_send(&receipt).is_worth_keeping());
    assert_eq!(pending().saved("fix it").after_send(&receipt).comment.as_deref(), Some("fix it"));

    let half_written = pending().typed("fix i").after_send(&receipt);
    assert_eq!((half_written.receipt(), half_written.editable_text()), (None, "fix i"));
}

#[test]
fn a_file_note_follows_its_line_is_lost_with_it_and_returns_with_it() {
    let follow = |note: PendingNote, text: &str| note.followed(text, &|span| Some(lines_of(text, span)));
    let line = |number| Source::File { path: "a".to_owned(), lines: Some(Span(number, number)) };
    let place = Place { passage: "file:a".to_owned(), seq: None, rendered: false, anchor: Anchor::bare() };
    let note = follow(PendingNote { source: line(2), place: Some(place), ..pending() }, "a q\nb q\n");

    let moved = follow(note, "new\nnew\na q\nb q");
    assert_eq!((&moved.source, moved.lost), (&line(4), false));
    assert!(follow(moved.clone(), "new\nnew\na q\nb qq").lost);
    let lost = follow(moved, "a q\n");
    assert!(lost.lost);
    let back = follow(lost, "b q\na q\n");
    assert_eq!((back.source, back.lost), (line(1), false));
}

/// Any text, rich in the pieces that the format gives a meaning to.
fn awkward_text() -> impl Strategy<Value = String> {
    let pieces = [
        "\n",
        "\n\n",
        "\r",
        " ",
        "  ",
        ">",
        "- On: ",
        "1) ",
        "Quote:",
        "Note: ",
        "[Notes]",
        "〔注释〕",
        "[Annotations]",
        "\n\n---\n\n",
        "- 针对：",
        "引用：",
        "注释：",
        ", line 3",
        ", old lines 1–2",
        ", page 2",
        " 第 3 行",
        "\"",
        "\"a\"",
        "\\",
        "🧪",
        "\n\n- On: x\n  Quote:\n  > y",
    ];
    let piece = prop_oneof![3 => prop::sample::select(pieces.to_vec()).prop_map(String::from), 1 => "(?s).{0,4}"];
    prop::collection::vec(piece, 0..8).prop_map(|pieces| pieces.concat())
}

fn any_source() -> impl Strategy<Value = Source> {
    let span = || (1..50u32, 0..3u32).prop_map(|(first, more)| Span(first, first + more));
    let maybe_span = move || prop::option::of(span());
    let parts = prop::sample::select(vec![Part::Reply, Part::Message, Part::Reasoning, Part::Tool, Part::Plan]);
    prop_oneof![
        (parts, any::<Option<u32>>()).prop_map(|(part, number)| Source::Turn { part, number }),
        (awkward_text(), maybe_span()).prop_map(|(path, lines)| Source::File { path, lines }),
        (awkward_text(), span()).prop_map(|(path, pages)| Source::Pdf { path, pages }),
        (awkward_text(), maybe_span(), maybe_span()).prop_map(|(path, old, new)| Source::Diff { path, old, new }),
    ]
}

fn any_note() -> impl Strategy<Value = Note> {
    (any_source(), awkward_text(), awkward_text()).prop_map(|(source, quote, comment)| Note { source, quote, comment })
}

fn any_language() -> impl Strategy<Value = Language> {
    prop::sample::select(vec![English, Chinese])
}

/// Any Unicode, or text that repeats itself heavily.
fn passage_text() -> impl Strategy<Value = String> {
    prop_oneof!["(?s).{1,50}", "[a𠮷\n]{1,50}", "(a🧪){1,40}"]
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn parse_gives_back_what_was_formatted(
        text in awkward_text(), notes in prop::collection::vec(any_note(), 1..4), language in any_language(),
    ) {
        let message = format(&text, &notes, language);
        let text = if text.trim().is_empty() { "" } else { &text };
        prop_assert_eq!(parse(&message), Parsed { text, notes });
    }

    #[test]
    fn a_damaged_block_keeps_the_text_before_it(
        note in any_note(), language in any_language(), cut in any::<prop::sample::Index>(), junk in awkward_text(),
    ) {
        let mut message = format("typed", &[note], language);
        let start = "typed\n\n---\n\n".len();
        message.insert_str(message.floor_char_boundary(start + cut.index(message.len() - start)), &junk);
        let parsed = parse(&message);
        prop_assert!(parsed.text.starts_with("typed"));
        prop_assert_eq!(parsed.notes.is_empty(), parsed.text == message);
    }

    #[test]
    fn an_anchor_survives_storage_and_a_growing_reply(
        before in passage_text(), quote in passage_text(), after in passage_text(), more in passage_text(),
    ) {
        let span = ByteOffset(before.len())..ByteOffset(before.len() + quote.len());
        let text = [before, quote.clone(), after].concat();
        let stored = serde_json::to_string(&Anchor::new(&text, &span)).unwrap();
        let anchor: Anchor = serde_json::from_str(&stored).unwrap();
        prop_assert_eq!(anchor.locate(&text, &quote), Some(span.clone()));
        prop_assert_eq!(anchor.locate(&(text + &more), &quote), Some(span));
    }

    #[test]
    fn any_stored_anchor_finds_its_quote_or_nothing(
        start in prop_oneof![0..60usize, any::<usize>()], twin in prop::option::of((0..3usize, 0..3usize)),
        before in "[a𠮷\n]{0,2}", after in "[a𠮷\n]{0,2}", quote in "[a𠮷\n]{0,3}", text in passage_text(),
    ) {
        let clues = ["line", "before", "after", "quote"];
        let record = serde_json::json!({ "start": start, "before": before, "after": after, "twin": twin, "clues": clues });
        if let Some(span) = serde_json::from_value::<Anchor>(record).unwrap().locate(&text, &quote) {
            prop_assert_eq!(&text[span.start.0..span.end.0], quote);
        }
    }
}
