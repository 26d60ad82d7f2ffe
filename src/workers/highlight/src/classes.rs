//! From a grammar's many scopes to the few colours of the style sheet.

use syntect::parsing::Scope;

/// The first prefix that fits a scope decides. An empty class is plain text.
const CLASSES: &[(&str, &str)] = &[
    ("comment", "comment"),
    ("markup.inserted", "inserted"),
    ("markup.deleted", "deleted"),
    ("markup.heading", "function"),
    ("markup.raw.inline", "string"),
    ("markup.underline.link", "string"),
    ("markup.bold", "keyword"),
    ("markup.italic", "keyword"),
    ("markup.quote", "comment"),
    ("meta.diff", "function"),
    ("meta.interpolation", ""),
    ("meta.template.expression", ""),
    ("string.unquoted.argument", ""),
    ("string", "string"),
    ("constant", "constant"),
    ("keyword.operator.word", "keyword"),
    ("keyword.operator.new", "keyword"),
    ("keyword.operator.expression", "keyword"),
    ("keyword.operator", ""),
    ("keyword", "keyword"),
    ("storage", "keyword"),
    ("variable.language", "keyword"),
    ("variable.function", "function"),
    ("variable.annotation", "function"),
    ("variable.other.readwrite.shell", "constant"),
    ("variable.parameter.option", "constant"),
    ("entity.name.function", "function"),
    ("entity.name.section", "function"),
    ("entity.name.tag", "property"),
    ("entity.name", "type"),
    ("entity.other.inherited-class", "type"),
    ("entity.other.attribute-name", "function"),
    ("support.function", "function"),
    ("support.macro", "function"),
    ("support.constant", "constant"),
    ("support.type.property-name", "property"),
    ("support.type", "type"),
    ("support.class", "type"),
];

/// Keys are strings to a grammar, but read better in a colour of their own.
const KEYS: [&str; 2] = ["meta.mapping.key.json", "meta.structure.dictionary.key"];

fn scope(name: &str) -> Option<Scope> {
    Scope::new(name).ok()
}

thread_local! {
    static PREFIXES: Vec<(Scope, &'static str)> =
        CLASSES.iter().filter_map(|&(name, class)| Some((scope(name)?, class))).collect();
    static KEY_PREFIXES: Vec<Scope> = KEYS.into_iter().filter_map(scope).collect();
}

/// The class of the innermost scope that has one.
pub fn of(scopes: &[Scope]) -> &'static str {
    let class = PREFIXES.with(|prefixes| {
        let class_of = |scope: &Scope| prefixes.iter().find(|(prefix, _)| prefix.is_prefix_of(*scope));
        scopes.iter().rev().find_map(class_of).map_or("", |&(_, class)| class)
    });
    let is_key = |scope: &Scope| KEY_PREFIXES.with(|keys| keys.iter().any(|key| key.is_prefix_of(*scope)));
    if class == "string" && scopes.iter().any(is_key) { "property" } else { class }
}
