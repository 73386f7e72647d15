//! What is sent to the client.

use serde::de::DeserializeOwned;
use serde_json::{Value, json};

/// The body of a response. The error is a cause, for a message.
pub(crate) type Answer = Result<Value, String>;

/// A guest has one.
pub(crate) const THREAD: u32 = 1;

/// The events that are yet to be sent. They follow the response to the request that has led to them.
#[derive(Default)]
pub(crate) struct Events(Vec<(&'static str, Value)>);

impl Events {
    pub(crate) fn add(&mut self, name: &'static str, body: Value) {
        self.0.push((name, body));
    }

    /// Our own words, for the debug console.
    pub(crate) fn say(&mut self, text: &str) {
        self.output("console", &format!("{}\n", text.trim_end()));
    }

    pub(crate) fn output(&mut self, category: &str, text: &str) {
        if !text.is_empty() {
            self.add("output", json!({ "category": category, "output": text }));
        }
    }
}

#[derive(Default)]
pub(crate) struct Client {
    sent: u64,
    pub(crate) outbox: Vec<Value>,
}

impl Client {
    pub(crate) fn respond(&mut self, request: &Value, answer: Answer) {
        let (number, command) =
            (request["seq"].as_i64().unwrap_or(0), request["command"].as_str().unwrap_or(""));
        let mut response = json!({ "type": "response", "request_seq": number, "command": command, "success": answer.is_ok() });
        match answer {
            Ok(Value::Null) => {}
            Ok(body) => response["body"] = body,
            Err(cause) => {
                // Braces in a format would be filled in.
                let error = json!({ "id": 1, "format": "{cause}", "variables": { "cause": cause } });
                (response["message"], response["body"]) = (cause.into(), json!({ "error": error }));
            }
        }
        self.send(response)
    }

    pub(crate) fn tell(&mut self, events: &mut Events) {
        let event = |(name, body)| json!({ "type": "event", "event": name, "body": body });
        events.0.drain(..).for_each(|it| self.send(event(it)))
    }

    fn send(&mut self, mut message: Value) {
        self.sent += 1;
        message["seq"] = self.sent.into();
        self.outbox.push(without_nulls(message));
    }
}

pub(crate) fn parsed<T: DeserializeOwned>(arguments: &Value) -> Result<T, String> {
    T::deserialize(arguments).map_err(|error| format!("wrong arguments: {error}"))
}

/// The protocol leaves out what is absent, but for a `dataId`. Our own events keep theirs.
fn without_nulls(value: Value) -> Value {
    match value {
        Value::Object(fields)
            if fields.get("event").and_then(Value::as_str).is_none_or(|it| !it.contains('/')) =>
        {
            let kept = fields.into_iter().filter(|(key, value)| !value.is_null() || key == "dataId");
            kept.map(|(key, value)| (key, without_nulls(value))).collect()
        }
        Value::Array(items) => items.into_iter().map(without_nulls).collect(),
        other => other,
    }
}
