//! Rows of CSV.

use followspec_common::text::sanitize;

pub fn row(cells: &[String]) -> Vec<u8> {
    let mut writer = csv::WriterBuilder::new().buffer_capacity(512).from_writer(Vec::new());
    writer.write_record(cells).expect("memory can be written to");
    writer.into_inner().expect("memory can be written to")
}

/// A user's text, which a spreadsheet must not take for a formula.
pub fn text(cell: &str) -> String {
    let is_formula = cell.trim_start().starts_with(['=', '+', '-', '@']);
    format!("{}{}", if is_formula { "'" } else { "" }, sanitize(cell))
}
