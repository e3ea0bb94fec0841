//! The shape of the catalogue's entries: a summary, and then lines of `- Label: text`.

pub struct Entry {
    pub summary: String,
    pub items: Vec<(String, String)>,
}

impl Entry {
    pub fn parse(text: &str) -> Entry {
        let joined = |lines: &str| lines.split_whitespace().collect::<Vec<_>>().join(" ");
        let mut parts = text.split("\n - ");
        let summary = joined(parts.next().unwrap_or_default());
        let items = parts.filter_map(|part| part.split_once(':'));
        Entry { summary, items: items.map(|(label, text)| (label.into(), joined(text))).collect() }
    }

    /// The text under a label, or nothing.
    pub fn item(&self, label: &str) -> &str {
        self.items.iter().find(|item| item.0 == label).map_or("", |item| &item.1)
    }
}
