//! Settings, as an editor's configuration has them.

use asmlab_project::{KEYS, Settings};
use serde_json::{Map, Value};

/// The settings among the keys of an object. Editors add keys of their own, so others are passed over.
/// The error is a cause, for a message.
pub fn settings_from(object: &Map<String, Value>) -> Result<Settings, String> {
    let mut settings = Settings::default();
    for (key, value) in KEYS.iter().filter_map(|key| Some((key, object.get(key.name)?))) {
        let words = match value {
            Value::Object(names) if key.name == "defines" => {
                names.iter().map(|(name, number)| format!("{name}={}", word(number))).collect()
            }
            _ => words_of(key.name, value, key.is_list)?,
        };
        words.iter().try_for_each(|word| settings.set(key, word))?;
    }
    Ok(settings)
}

/// The same for those that hold for all of a user's files, and so yield to a comment in one.
pub fn usual_settings_from(object: &Map<String, Value>) -> Result<Settings, String> {
    let mut settings = settings_from(object)?;
    (settings.usual_dialect, settings.usual_screen) = (settings.dialect.take(), settings.screen.take());
    Ok(settings)
}

/// A key's value, as a command line would have it. The error is a cause, for a message.
pub fn words_of(key: &str, value: &Value, is_list: bool) -> Result<Vec<String>, String> {
    match value {
        Value::Null => Ok(Vec::new()),
        Value::String(text) if text.is_empty() => Ok(Vec::new()),
        Value::Array(items) if is_list => Ok(items.iter().map(word).collect()),
        Value::Object(_) if is_list => Err(format!("`{key}` takes a list")),
        Value::Array(_) | Value::Object(_) => Err(format!("`{key}` takes a single value")),
        _ => Ok(vec![word(value)]),
    }
}

fn word(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}
