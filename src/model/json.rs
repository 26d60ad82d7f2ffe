//! Forgiving reads of JSON that a model or a plugin wrote: what is absent or of another type reads as empty.

use serde_json::Value;

pub fn parse(json: &str) -> Value {
    serde_json::from_str(json).unwrap_or_default()
}

pub trait Fields {
    fn text(&self, key: &str) -> &str;
    fn list(&self, key: &str) -> &[Value];
    fn count(&self, key: &str) -> Option<usize>;

    fn string(&self, key: &str) -> String {
        self.text(key).to_owned()
    }

    fn strings(&self, key: &str) -> Vec<String> {
        self.list(key).iter().filter_map(Value::as_str).map(str::to_owned).collect()
    }
}

impl Fields for Value {
    fn text(&self, key: &str) -> &str {
        self.get(key).and_then(Value::as_str).unwrap_or_default()
    }

    fn list(&self, key: &str) -> &[Value] {
        self.get(key).and_then(Value::as_array).map_or(&[], Vec::as_slice)
    }

    fn count(&self, key: &str) -> Option<usize> {
        self.get(key)?.as_u64()?.try_into().ok()
    }
}
