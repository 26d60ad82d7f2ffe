//! Cuts one language, with the grammars it embeds, out of the whole collection.
//!
//! syntect keeps the links between grammars private, so they are rewritten in serialized form.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use serde_json::{Map, Value};
use syntect::parsing::{SyntaxDefinition, SyntaxSet, SyntaxSetBuilder};

use crate::languages::WITHOUT_EMBEDDED;
use crate::{Result, javascript};

pub struct Library<'a> {
    all: &'a [SyntaxDefinition],
    translated: HashMap<usize, Value>,
}

impl<'a> Library<'a> {
    pub fn new(all: &'a [SyntaxDefinition]) -> Self {
        Self { all, translated: HashMap::new() }
    }

    /// A set whose first grammar is the one named.
    pub fn subset(&mut self, name: &str) -> Result<SyntaxSet> {
        let root = self.all.iter().rposition(|grammar| grammar.name.eq_ignore_ascii_case(name));
        let mut members = vec![root.ok_or_else(|| format!("two-face has no grammar named {name}"))?];
        let mut builder = SyntaxSetBuilder::new();
        while let Some(&member) = members.get(builder.syntaxes().len()) {
            let hollow =
                WITHOUT_EMBEDDED.contains(&name) && self.all[member].scope.build_string().starts_with("source.");
            let mut grammar = if hollow { self.hollowed(member)? } else { self.translate(member)? };
            each_object(&mut grammar, &mut |object| {
                let Some(link) = object.get_mut("syntax_index") else { return };
                let target = link.as_u64().unwrap_or_default() as usize;
                if !members.contains(&target) {
                    members.push(target);
                }
                *link = members.iter().position(|&member| member == target).into();
            });
            builder.add(serde_json::from_value(grammar)?);
        }
        Ok(builder.build())
    }

    fn hollowed(&self, index: usize) -> Result<Value> {
        let mut grammar = self.all[index].clone();
        grammar.variables.clear();
        grammar.contexts.values_mut().for_each(|context| context.patterns.clear());
        Ok(serde_json::to_value(grammar)?)
    }

    fn translate(&mut self, index: usize) -> Result<Value> {
        if let Entry::Vacant(entry) = self.translated.entry(index) {
            let mut grammar = self.all[index].clone();
            grammar.variables.clear();
            each_object(entry.insert(serde_json::to_value(grammar)?), &mut |object| {
                let Some(Value::Bool(quotes_opener)) = object.get("has_captures").cloned() else { return };
                if let Some(Value::String(pattern)) = object.get_mut("regex") {
                    *pattern = javascript::translate(pattern, quotes_opener).unwrap_or(javascript::NEVER.into());
                }
            });
        }
        Ok(self.translated[&index].clone())
    }
}

fn each_object(value: &mut Value, visit: &mut impl FnMut(&mut Map<String, Value>)) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| each_object(item, visit)),
        Value::Object(object) => {
            visit(object);
            object.values_mut().for_each(|item| each_object(item, visit));
        }
        _ => {}
    }
}
