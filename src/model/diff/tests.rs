use proptest::prelude::*;

use super::*;
use crate::model::testing::seeded;

/// Each row as `sign line text`, changed words in brackets.
fn shown(diff: &Diff) -> Vec<String> {
    let show = |(index, row): (usize, &Row)| {
        let mut text = row.text.clone();
        for range in diff.changed_words(index).into_iter().rev() {
            text.insert(range.end, ']');
            text.insert(range.start, '[');
        }
        match row.change {
            Change::Gap => "…".to_owned(),
            Change::Same => format!(" {} {text}", row.place().1),
            Change::Removed => format!("-{} {text}", row.place().1),
            Change::Added => format!("+{} {text}", row.place().1),
        }
    };
    diff.rows().iter().enumerate().map(show).collect()
}

#[track_caller]
fn check(old: &str, new: &str, expected: &[&str]) {
    assert_eq!(shown(&Diff::between(old, new)), expected);
}

fn numbered_lines(lines: impl Iterator<Item = usize>) -> String {
    lines.map(|line| format!("line {line}\n")).collect()
}

#[test]
fn marks_whole_words_and_joins_neighbours() {
    check("let limit = 10;", "let limit = 100;", &["-1 let limit = [10];", "+1 let limit = [100];"]);
    check(
        "try it one time, then stop",
        "try it five more, then stop",
        &["-1 try it [one time], then stop", "+1 try it [five more], then stop"],
    );
}

#[test]
fn marks_only_the_chinese_characters_that_changed() {
    check("缓存每小时过期。", "缓存每天过期。", &["-1 缓存每[小时]过期。", "+1 缓存每[天]过期。"]);
}

#[test]
fn unrelated_lines_get_no_marks() {
    check("alpha beta gamma", "one two three", &["-1 alpha beta gamma", "+1 one two three"]);
}

#[test]
fn an_edited_line_is_found_among_new_ones() {
    let diff = Diff::between("run(3);", "// Twice is enough.\nrun(2);\nlog();");
    assert_eq!(shown(&diff), ["-1 run([3]);", "+1 // Twice is enough.", "+2 run([2]);", "+3 log();"]);
    assert_eq!(diff.side_by_side(), [[None, Some(1)], [Some(0), Some(2)], [None, Some(3)]]);
}

#[test]
fn line_endings_and_a_bom_are_no_change() {
    check("\u{feff}a\r\nb\r\n", "a\nb", &[]);
}

#[test]
fn far_lines_become_a_gap() {
    let rows = shown(&Diff::between(&numbered_lines(1..=30), &numbered_lines((2..=30).filter(|&line| line != 20))));
    assert_eq!(rows[..6], ["-1 line 1", " 1 line 2", " 2 line 3", " 3 line 4", "…", " 16 line 17"]);
    assert_eq!(rows.len(), 12);
}

#[test]
fn hunks_keep_their_numbers() {
    let hunk = |old_start, new_start, lines: &[&str]| Hunk {
        old_start,
        new_start,
        lines: lines.iter().map(|&line| line.to_owned()).collect(),
    };
    let diff = Diff::from_hunks(&[
        hunk(1, 1, &[" \u{feff}a\r", "-b = 1\r", "+b = 2\r", "+c"]),
        hunk(40, 41, &["-z", "\\ No newline at end of file", "", "中"]),
    ]);
    assert_eq!(shown(&diff), [" 1 a", "-2 b = [1]", "+2 b = [2]", "+3 c", "…", "-40 z"]);
    assert_eq!(diff.counts(), Counts { added: 2, removed: 2 });
}

#[test]
fn a_whole_file_replacement_is_narrowed_to_what_changed() {
    let lines = ["-a", "-b = 1", "+a", "+b = 2"].map(String::from).into();
    let diff = Diff::from_hunks(&[Hunk { old_start: 1, new_start: 1, lines }]).refined();
    assert_eq!(shown(&diff), [" 1 a", "-2 b = [1]", "+2 b = [2]"]);
}

#[test]
fn joined_excerpts_keep_their_lines_and_marks() {
    let diff = Diff::join(vec![Diff::between("a = 1", "a = 2"), Diff::between("b = 3", "b = 4").starting_at(9)]);
    assert_eq!(shown(&diff), ["-1 a = [1]", "+1 a = [2]", "…", "-9 b = [3]", "+9 b = [4]"]);
}

#[test]
fn scattered_edits_and_a_moved_line_in_a_long_file_stay_small() {
    let edited = (2..=20_000).map(|line| if line % 100 == 50 { line + 100_000 } else { line }).chain([1]);
    let diff = Diff::between(&numbered_lines(1..=20_000), &numbered_lines(edited));
    assert_eq!(diff.counts(), Counts { added: 201, removed: 201 });
}

#[test]
fn a_long_file_past_the_work_limit_counts_as_replaced() {
    let diff = Diff::between(&"a\nb\n".repeat(10_000), &"b\nc\n".repeat(10_000));
    assert_eq!(diff.counts(), Counts { added: 20_000, removed: 20_000 });
}

#[test]
fn a_line_is_followed_through_an_edit() {
    assert_eq!(follow_line("a\nb\nc", "new\nnewer\na\nb\nc", 2), 4);
    assert_eq!(follow_line("a\nb\nc\nd", "x\na\nB\nC\nd", 3), 4);
    assert_eq!(follow_line("a\nb\nc\nd", "a\nd", 3), 2);
    assert_eq!(follow_line("a\nb\nc", "", 3), 1);
}

fn text() -> impl Strategy<Value = String> {
    prop::collection::vec("[ab 中🧪\u{301}]{0,4}", 0..24).prop_map(|lines| lines.join("\n"))
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn applying_a_diff_gives_the_new_text(old in text(), new in text()) {
        let diff = Diff::between(&old, &new);
        let (mut patched, new) = (lines(&old), lines(&new));
        for row in diff.rows() {
            match row.change {
                Change::Removed => prop_assert_eq!(patched.remove(row.new - 1), &row.text),
                Change::Added => patched.insert(row.new - 1, &row.text),
                Change::Same => prop_assert_eq!(lines(&old)[row.old - 1], &row.text),
                Change::Gap => {}
            }
        }
        prop_assert_eq!(patched, new);
    }

    #[test]
    fn marks_fall_between_characters(old in text(), new in text()) {
        let diff = Diff::between(&old, &new);
        for (index, row) in diff.rows().iter().enumerate() {
            prop_assert!(diff.changed_words(index).into_iter().all(|range| row.text.get(range).is_some()));
        }
    }

    #[test]
    fn each_side_shows_its_rows_once_and_in_order(old in text(), new in text()) {
        let diff = Diff::between(&old, &new);
        for (side, absent) in [(0, Change::Added), (1, Change::Removed)] {
            let drawn: Vec<_> = diff.side_by_side().iter().filter_map(|line| line[side]).collect();
            let expected: Vec<_> = (0..diff.rows().len()).filter(|&index| diff.rows()[index].change != absent).collect();
            prop_assert_eq!(drawn, expected);
        }
    }
}
