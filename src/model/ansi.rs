//! Command output as a terminal would leave it: styled lines, with every escape sequence consumed.

use std::collections::VecDeque;

use anstyle_parse::{Params, Parser, Perform};

/// Any colour is shown as one of these, which both themes can draw legibly. Black and white are the text colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hue {
    Red,
    Green,
    Yellow,
    Blue,
    Magenta,
    Cyan,
    Grey,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Style {
    pub color: Option<Hue>,
    pub background: Option<Hue>,
    pub bold: bool,
    pub dim: bool,
    pub italic: bool,
    pub underline: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Span {
    pub style: Style,
    pub text: String,
}

pub type Line = Vec<Span>;

/// Takes output in pieces of any size.
#[derive(Default)]
pub struct Terminal {
    parser: Parser,
    screen: Screen,
}

impl Terminal {
    pub fn feed(&mut self, text: &str) {
        for byte in text.bytes() {
            if byte == b'\n' {
                // A sequence that is never closed must not swallow the lines after it.
                self.parser = Parser::default();
                self.screen.end_line();
            } else {
                self.parser.advance(&mut self.screen, byte);
            }
        }
    }

    /// Forgets all but the last `lines` lines and the first `width` bytes of each, so endless output stays small.
    pub fn keep_last(&mut self, lines: usize, width: usize) {
        let screen = &mut self.screen;
        screen.finished.drain(..screen.finished.len().saturating_sub(lines));
        for line in screen.finished.iter_mut().chain([&mut screen.current]) {
            let mut room = width;
            line.retain_mut(|span| {
                span.text.truncate(span.text.floor_char_boundary(room));
                room -= span.text.len();
                !span.text.is_empty()
            });
        }
    }

    pub fn lines(&self) -> impl Iterator<Item = &Line> {
        self.screen.finished.iter().chain(Some(&self.screen.current).filter(|line| !line.is_empty()))
    }
}

pub fn lines(output: &str) -> Vec<Line> {
    let mut terminal = Terminal::default();
    terminal.feed(output);
    terminal.lines().cloned().collect()
}

/// The text of [`lines`], without a final line break.
pub fn plain(output: &str) -> String {
    let line_text = |line: &Line| line.iter().map(|span| span.text.as_str()).collect::<String>();
    lines(output).iter().map(line_text).collect::<Vec<_>>().join("\n")
}

/// Joins lines with line breaks and cuts them into blocks of about `bytes`, at the end of a line where there is one.
pub fn blocks<'a>(lines: impl Iterator<Item = &'a Line>, bytes: usize) -> Vec<Vec<Span>> {
    let (mut blocks, mut block, mut filled) = (Vec::new(), Vec::<Span>::new(), 0);
    let line_break = Span { style: Style::default(), text: "\n".into() };
    let spans = lines.flat_map(|line| [&line_break].into_iter().chain(line)).skip(1);
    for span in spans {
        let mut rest = span.text.as_str();
        while !rest.is_empty() {
            let fitting = rest.get(..rest.ceil_char_boundary(bytes)).unwrap_or(rest);
            let piece = fitting.split_inclusive('\n').next().unwrap_or(fitting);
            match block.last_mut() {
                Some(last) if last.style == span.style => last.text.push_str(piece),
                _ => block.push(Span { style: span.style, text: piece.to_owned() }),
            }
            filled += piece.len();
            rest = rest.get(piece.len()..).unwrap_or_default();
            if filled >= if piece.ends_with('\n') { bytes } else { 2 * bytes } {
                blocks.push(std::mem::take(&mut block));
                filled = 0;
            }
        }
    }
    blocks.extend((!block.is_empty()).then_some(block));
    blocks
}

#[derive(Default)]
struct Screen {
    finished: VecDeque<Line>,
    current: Line,
    style: Style,
    /// After a carriage return the next character redraws the line, as progress bars expect.
    rewound: bool,
}

impl Screen {
    fn end_line(&mut self) {
        self.finished.push_back(std::mem::take(&mut self.current));
        self.rewound = false;
    }

    fn backspace(&mut self) {
        self.current.pop_if(|span| {
            span.text.pop();
            span.text.is_empty()
        });
    }

    fn restyle(&mut self, params: &Params) {
        let style = &mut self.style;
        let mut groups = params.iter();
        while let Some(group) = groups.next() {
            let Some((&code, rest)) = group.split_first() else { continue };
            let mut extended = || match rest {
                [] => extended_hue(&mut groups.by_ref().flatten().copied()),
                [2, _color_space, red, green, blue] => nearest_hue([*red, *green, *blue]),
                _ => extended_hue(&mut rest.iter().copied()),
            };
            match code {
                0 => *style = Style::default(),
                1 => style.bold = true,
                2 => style.dim = true,
                3 | 23 => style.italic = code == 3,
                4 | 24 => style.underline = code == 4 && rest != [0],
                22 => (style.bold, style.dim) = (false, false),
                30..=37 | 39 => style.color = basic_hue(code - 30),
                40..=47 | 49 => style.background = basic_hue(code - 40),
                90..=97 => style.color = bright_hue(code - 90),
                100..=107 => style.background = bright_hue(code - 100),
                38 => style.color = extended(),
                48 => style.background = extended(),
                58 => _ = extended(),
                _ => {}
            }
        }
    }
}

impl Perform for Screen {
    fn print(&mut self, character: char) {
        if std::mem::take(&mut self.rewound) {
            self.current.clear();
        }
        match self.current.last_mut() {
            Some(span) if span.style == self.style => span.text.push(character),
            _ => self.current.push(Span { style: self.style, text: character.to_string() }),
        }
    }

    fn execute(&mut self, byte: u8) {
        match byte {
            b'\t' => self.print('\t'),
            b'\r' => self.rewound = true,
            0x08 => self.backspace(),
            _ => {}
        }
    }

    fn csi_dispatch(&mut self, params: &Params, intermediates: &[u8], _ignore: bool, action: u8) {
        let first = params.iter().flatten().next().copied().unwrap_or(0);
        match action {
            b'm' if intermediates.is_empty() => self.restyle(params),
            b'G' if first <= 1 => self.rewound = true,
            b'K' if first == 2 || self.rewound => self.current.clear(),
            _ => {}
        }
    }
}

fn basic_hue(index: u16) -> Option<Hue> {
    let hues = [Hue::Red, Hue::Green, Hue::Yellow, Hue::Blue, Hue::Magenta, Hue::Cyan];
    hues.get(usize::from(index.checked_sub(1)?)).copied()
}

fn bright_hue(index: u16) -> Option<Hue> {
    if index == 0 { Some(Hue::Grey) } else { basic_hue(index) }
}

/// Reads `5;index` or `2;red;green;blue`.
fn extended_hue(values: &mut dyn Iterator<Item = u16>) -> Option<Hue> {
    match (values.next()?, values.next()?) {
        (2, red) => nearest_hue([red, values.next()?, values.next()?]),
        (5, index @ 0..=7) => basic_hue(index),
        (5, index @ 8..=15) => bright_hue(index - 8),
        (5, index @ 16..=231) => nearest_hue([36, 6, 1].map(|weight| (index - 16) / weight % 6 * 51)),
        _ => Some(Hue::Grey),
    }
}

/// The basic colours are numbered by one bit a channel, so set the bits of the channels that stand out.
fn nearest_hue([red, green, blue]: [u16; 3]) -> Option<Hue> {
    let (low, high) = (red.min(green).min(blue), red.max(green).max(blue));
    if high - low < 32 {
        return (64..192).contains(&high).then_some(Hue::Grey);
    }
    let bit = |channel: u16| u16::from(channel > low.midpoint(high));
    basic_hue(bit(red) | bit(green) << 1 | bit(blue) << 2)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::model::testing::seeded;

    fn style_of(codes: &str) -> Style {
        lines(&format!("\x1b[{codes}mx"))[0][0].style
    }

    #[test]
    fn colours_of_every_depth_become_a_hue() {
        for (codes, hue) in [
            ("31", Some(Hue::Red)),
            ("92", Some(Hue::Green)),
            ("90", Some(Hue::Grey)),
            ("37", None),
            ("31;39", None),
            ("38;5;21", Some(Hue::Blue)),
            ("38;5;244", Some(Hue::Grey)),
            ("38;2;250;200;0", Some(Hue::Yellow)),
            ("38:2::0:200:200", Some(Hue::Cyan)),
            ("38:5:13", Some(Hue::Magenta)),
            ("38;2;65535;65535;0", Some(Hue::Yellow)),
            ("38", None),
        ] {
            assert_eq!(style_of(codes).color, hue, "{codes}");
        }
        let style = Style { background: Some(Hue::Red), bold: true, ..Style::default() };
        assert_eq!(style_of("48;5;1;1"), style);
    }

    #[test]
    fn a_style_lasts_across_lines_until_reset() {
        let lines = lines("\x1b[1ma\nb\x1b[mc");
        assert_eq!(lines[1].iter().map(|span| span.style.bold).collect::<Vec<_>>(), [true, false]);
    }

    #[test]
    fn control_characters_act_and_vanish() {
        assert_eq!(plain("10%\r50%\r\x1b[K完成\r\nab\x08c\x07\td\n"), "完成\nac\td");
        assert_eq!(plain("\x1b]8;;https://example.com\x1b\\link\x1b]8;;\x1b\\"), "link");
        assert_eq!(plain("a\x1b]0;never closed\nb"), "a\nb");
    }

    #[test]
    fn endless_output_stays_small() {
        let mut terminal = Terminal::default();
        terminal.feed(&format!("a\nb\nc\n{}", "好".repeat(100)));
        terminal.keep_last(1, 7);
        assert_eq!(terminal.lines().map(|line| line[0].text.as_str()).collect::<Vec<_>>(), ["c", "好好"]);
    }

    proptest! {
        #![proptest_config(seeded(128))]
        #[test]
        fn chunking_changes_nothing(chunks in prop::collection::vec("[\x1b\\[\\];:0-9mKG\r\n\x08a好]{0,8}", 0..20)) {
            let mut terminal = Terminal::default();
            chunks.iter().for_each(|chunk| terminal.feed(chunk));
            prop_assert_eq!(terminal.lines().cloned().collect::<Vec<_>>(), lines(&chunks.concat()));
            prop_assert!(!plain(&chunks.concat()).contains(['\x1b', '\r']));
        }

        #[test]
        fn blocks_are_small_and_lose_nothing(output in "(\x1b\\[3[0-3]m|[a好\n]{1,30}){0,20}") {
            let texts: Vec<String> = blocks(lines(&output).iter(), 8)
                .iter()
                .map(|block| block.iter().map(|span| span.text.as_str()).collect())
                .collect();
            prop_assert!(texts.iter().all(|text| text.len() < 32));
            prop_assert_eq!(texts.concat(), plain(&output));
        }
    }
}
