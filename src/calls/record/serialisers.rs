//! What C# serialisers write in place of nothing.
//!
//! Unity's JsonUtility cannot write null, so it writes an empty string, or an object of zeros. Such
//! a value is read as none only where it cannot be real.

use super::node::Node;
use super::syntax::NodeKind;
use super::value::{self, Precision};
use crate::{Field, Part, field};
use followspec_spec::fields::Value;

/// Whether the value is null or `""`.
pub fn is_blank(node: Node) -> bool {
    node.is_null() || (node.kind() == NodeKind::Quoted && node.raw().is_empty())
}

/// Whether the object stands for a part that is absent. No sprite's axis is zero, and no tag empty.
pub fn is_null_placeholder(node: Node, part: Part) -> bool {
    let telltale: Field = match part {
        Part::Player => field!(player.sprite_right),
        Part::Following => field!(following.tag),
        _ => return false,
    };
    node.kind() == NodeKind::Object
        && node.get(telltale.key()).is_some()
        && node
            .members()
            .all(|(key, value)| part.find_field(key.raw()).is_some() && is_zeroed(value))
}

/// Whether the value is what C# gives a field that was never set.
fn is_zeroed(node: Node) -> bool {
    match node.kind() {
        NodeKind::Object => is_zero_vector_object(node),
        NodeKind::Array => false,
        NodeKind::Quoted | NodeKind::Bare => {
            is_blank(node)
                || node.is_word("false")
                || value::decode_integer(node).is_ok_and(|number| number == 0)
        }
    }
}

/// `{"x":0.0,"y":0.0,"z":0.0}`
pub fn is_zero_vector_object(node: Node) -> bool {
    node.kind() == NodeKind::Object
        && value::decode_vector(node, &mut Precision::Unknown)
            .is_ok_and(|vector| vector == [0.0; 3])
}

/// Whether the object's nulls are fields that were not set, as Json.NET writes them. Other
/// serialisers write null for NaN, so it takes a null where no number could be.
pub fn nulls_mean_unset(object: Node, part: Part) -> bool {
    object.members().any(|(key, value)| {
        let kind = part.find_field(key.raw()).map(Field::example_value);
        value.is_null() && matches!(kind, Some(Value::Flag(_) | Value::Pair(_) | Value::Vector(_)))
    })
}
