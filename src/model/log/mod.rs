//! A conversation's log, as far as it is loaded.
//!
//! Events are kept by seq and may have gaps between them, so the order in which pages and live events arrive never
//! matters, and a jump to an old turn loads only that turn's neighbours.

mod coverage;
mod live;

use std::collections::BTreeMap;
use std::ops::Range;

use coverage::Coverage;
pub use live::{Live, LiveBlock, LiveKind};

use crate::wire::Seq;
use crate::wire::event::{Event, EventData};
use crate::wire::follow::{Cut, Frame, Page, TurnPreview};

#[derive(Default)]
pub struct Log {
    events: BTreeMap<Seq, Event>,
    loaded: Coverage,
    end: Seq,
    turns: BTreeMap<Seq, TurnPreview>,
    cuts: BTreeMap<Seq, Cut>,
    /// Without the plugin's list of cuts, only an unbroken run back from the end shows which turns are hidden.
    knows_every_cut: bool,
    live: Option<Live>,
    /// Rises whenever something already loaded may read differently.
    generation: u32,
}

/// What a live item changed, from least to most.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Change {
    #[default]
    Nothing,
    LiveText,
    Rows,
    Turns,
}

/// An item was missed, so only a fresh snapshot can be trusted.
#[derive(Debug, PartialEq, Eq)]
pub struct Gap;

#[derive(Debug, PartialEq, Eq)]
pub struct PageRequest {
    pub before: Seq,
    pub turns: usize,
}

/// Equal stamps of one span mean that its rows are the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stamp(u32, u64, Option<(Seq, usize)>);

impl Log {
    /// The seq the next event will have.
    pub fn end(&self) -> Seq {
        self.end
    }

    pub fn event(&self, seq: Seq) -> Option<&Event> {
        self.events.get(&seq)
    }

    /// The loaded events of `span`, hidden ones included.
    pub fn events(&self, span: Range<Seq>) -> impl DoubleEndedIterator<Item = &Event> {
        self.events.range(span.start..span.end.max(span.start)).map(|(_, event)| event)
    }

    /// Every turn ever started, hidden ones included.
    pub fn turns(&self) -> &BTreeMap<Seq, TurnPreview> {
        &self.turns
    }

    pub fn cuts(&self) -> &BTreeMap<Seq, Cut> {
        &self.cuts
    }

    pub fn live(&self) -> Option<&Live> {
        self.live.as_ref()
    }

    /// The text so far of a block being written, while that attempt lasts.
    pub fn live_text(&self, attempt: Seq, block: usize) -> Option<&str> {
        Some(&self.live.as_ref().filter(|live| live.attempt == attempt)?.blocks.get(block)?.text)
    }

    pub fn has_open_turn(&self) -> bool {
        let Some((&start, _)) = self.turns.last_key_value() else { return false };
        !self.events(start..self.end).any(|event| matches!(event.data, EventData::TurnEnd(_)))
    }

    pub fn is_loaded(&self, span: &Range<Seq>) -> bool {
        self.loaded.last_gap(span, self.end).is_none()
    }

    pub fn loaded_fraction(&self) -> f64 {
        if self.end == 0 { 1.0 } else { self.loaded.count(&(0..self.end)) as f64 / self.end as f64 }
    }

    pub fn stamp(&self, span: &Range<Seq>) -> Stamp {
        let live = self.live.as_ref().filter(|live| span.contains(&live.attempt));
        Stamp(self.generation, self.loaded.count(span), live.map(|live| (live.attempt, live.blocks.len())))
    }

    /// Takes the snapshot that opens, or reopens, the stream.
    pub fn reset_tail(&mut self, page: Page, end: Seq, attempt: Option<Frame>) {
        let first = page.events.first().map_or(end, |event| event.seq);
        // A host that crashed may have lost the last events we saw and reused their seqs.
        let last_turn = self.turns.range(..self.end).next_back().map_or(0, |(&seq, _)| seq);
        let trusted = first.min(last_turn);
        self.events.split_off(&trusted);
        self.turns.split_off(&trusted);
        self.cuts.split_off(&trusted);
        self.loaded.forget_from(trusted);
        self.knows_every_cut = false;
        self.end = end;
        self.generation += 1;
        self.add_page(page, end);
        self.live = attempt.map(Live::new);
    }

    /// Takes the answer to a request for the events before `before`.
    pub fn add_page(&mut self, page: Page, before: Seq) {
        let first =
            page.events.first().filter(|event| page.has_more && event.seq < before).map_or(0, |event| event.seq);
        self.loaded.add(first..before.min(self.end));
        // Newest first, so that a stand-in finds the message that delivered it.
        for event in page.events.into_iter().rev() {
            self.insert(event);
        }
    }

    pub fn append(&mut self, event: Event) -> Result<Change, Gap> {
        if event.seq != self.end {
            return if event.seq < self.end { Ok(Change::Nothing) } else { Err(Gap) };
        }
        self.end += 1;
        self.loaded.add(event.seq..self.end);
        if matches!(event.data, EventData::Assistant(_) | EventData::FailedAttempt | EventData::TurnEnd(_)) {
            self.live = None;
        }
        Ok(self.insert(event))
    }

    pub fn stream(&mut self, frame: Frame) -> Result<Change, Gap> {
        match (frame.kind.as_str(), &mut self.live) {
            ("start", _) => self.live = Some(Live::new(frame)),
            ("end", Some(_)) => self.live = None,
            ("chunk", Some(live)) if frame.index > live.next_chunk => return Err(Gap),
            ("chunk", Some(live)) if frame.index == live.next_chunk => {
                let blocks = live.blocks.len();
                live.next_chunk += 1;
                live.push(frame.chunk.unwrap_or_default());
                return Ok(if live.blocks.len() == blocks { Change::LiveText } else { Change::Rows });
            }
            _ => return Ok(Change::Nothing),
        }
        Ok(Change::Rows)
    }

    pub fn set_outline(&mut self, outline: Vec<TurnPreview>) {
        // The outline travels on another stream and may be ahead of the events.
        self.turns.extend(outline.into_iter().filter(|turn| turn.seq < self.end).map(|turn| (turn.seq, turn)));
    }

    pub fn set_cuts(&mut self, cuts: Vec<Cut>) {
        self.knows_every_cut = true;
        for mut cut in cuts.into_iter().filter(|cut| cut.seq < self.end) {
            cut.delivered_seq = cut.delivered_seq.filter(|&seq| seq < self.end);
            let known = self.cuts.entry(cut.seq).or_insert_with(|| cut.clone());
            known.delivered_seq = known.delivered_seq.or(cut.delivered_seq);
        }
        self.generation += 1;
    }

    /// The next page to fetch towards having all of `span`, with up to `batch` turns around it. None once it is loaded.
    pub fn next_page(&self, span: &Range<Seq>, batch: usize) -> Option<PageRequest> {
        // What precedes the first turn comes with it.
        let start = if self.turns.range(..span.start).next().is_none() { 0 } else { span.start };
        let wanted_end = if self.knows_every_cut { span.end } else { self.end };
        let gap = self.loaded.last_gap(&(start..wanted_end), self.end)?;
        let later = self.turns.range(wanted_end.min(gap.end)..gap.end).nth(batch / 2);
        let before = later.map_or(gap.end, |(&seq, _)| seq);
        let in_gap = self.turns.range(gap.start..before).take(batch).count();
        let starts_mid_turn = !self.turns.contains_key(&gap.start);
        Some(PageRequest { before, turns: (in_gap + usize::from(starts_mid_turn)).clamp(1, batch.max(1)) })
    }

    fn insert(&mut self, event: Event) -> Change {
        let seq = event.seq;
        let change = match &event.data {
            EventData::Skipped => return Change::Nothing,
            EventData::TurnStart => {
                self.turns.entry(seq).or_insert_with(|| TurnPreview { seq, ..TurnPreview::default() });
                Change::Turns
            }
            EventData::User(message) if message.is_stand_in() => {
                let source = &message.source;
                let (target_seq, message_id) =
                    (source.target_seq.unwrap_or(seq), source.message_id.clone().unwrap_or_default());
                let delivered_seq = self.delivery_of(seq);
                let (from_seq, branch) = (source.from_seq.unwrap_or(target_seq), source.branch);
                self.cuts.entry(seq).or_insert(Cut { seq, target_seq, from_seq, message_id, delivered_seq, branch });
                Change::Turns
            }
            EventData::User(message) => match message.source.margin_edit.and_then(|cut| self.cuts.get_mut(&cut)) {
                Some(cut) => {
                    cut.delivered_seq.get_or_insert(seq);
                    self.generation += 1;
                    Change::Turns
                }
                None => Change::Rows,
            },
            // These can be the first row outside any turn.
            EventData::CommandRun(_) | EventData::Unreadable(_) => Change::Turns,
            _ => Change::Rows,
        };
        self.events.insert(seq, event);
        change
    }

    /// An edit is delivered before any other message from the person, or not at all.
    fn delivery_of(&self, stand_in: Seq) -> Option<Seq> {
        let (seq, message) = self.events(stand_in..self.end).find_map(|event| match &event.data {
            EventData::User(message) if message.is_from_person() => Some((event.seq, message)),
            _ => None,
        })?;
        (message.source.margin_edit == Some(stand_in)).then_some(seq)
    }
}
