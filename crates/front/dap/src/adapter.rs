//! The life of a connection, and the choice of what answers each request.

use std::time::Duration;

use asmlab_core::text::quoted;
use asmlab_debug::Direction::{Backward, Forward};
use asmlab_debug::Motion;
use asmlab_wire::Received;
use serde_json::{Value, json};

use crate::client::{Answer, Client, Events, THREAD, parsed};
use crate::debuggee::Debuggee;
use crate::launch::{Starter, launch};
use crate::stops::FILTERS;

/// One client's adapter, which has no streams of its own.
pub struct Adapter {
    pub(crate) is_done: bool,
    start: Starter,
    client: Client,
    events: Events,
    /// The numbers that the client gives the first line and the first column, once it has said so.
    firsts: Option<[usize; 2]>,
    debuggee: Option<Debuggee>,
}

impl Adapter {
    pub fn new(start: Starter) -> Self {
        let (client, events) = Default::default();
        Self { is_done: false, start, client, events, firsts: None, debuggee: None }
    }

    pub fn take(&mut self, message: Received) {
        let request = message.as_ref().unwrap_or(&Value::Null);
        let answer = match (request["type"].as_str(), request["command"].as_str()) {
            (Some("request"), Some(command)) => self.answer(
                command,
                Some(&request["arguments"]).filter(|it| !it.is_null()).unwrap_or(&json!({})),
            ),
            (Some("response" | "event"), _) => return,
            _ => Err(message.as_ref().err().cloned().unwrap_or("this is no request".to_owned())),
        };
        // A client that is told of a failure may listen no longer.
        if answer.is_err() {
            self.tell();
        }
        self.client.respond(request, answer);
        self.tell();
    }

    /// Lets the guest run a little. Says how long to wait for a request, if not until one comes.
    pub fn work(&mut self) -> Option<Duration> {
        let wait = self.debuggee.as_mut().and_then(Debuggee::work);
        self.tell();
        wait
    }

    /// Takes the messages that are yet to be sent.
    pub fn outgoing(&mut self) -> Vec<Value> {
        std::mem::take(&mut self.client.outbox)
    }

    fn tell(&mut self) {
        self.client.tell(&mut self.events);
        self.debuggee.iter_mut().for_each(|it| self.client.tell(&mut it.events));
    }

    fn answer(&mut self, command: &str, arguments: &Value) -> Answer {
        match (command, self.firsts, &mut self.debuggee) {
            ("disconnect", _, debuggee) => {
                self.is_done = true;
                debuggee.iter_mut().for_each(Debuggee::terminate);
            }
            ("initialize", None, _) if arguments["pathFormat"] == "uri" => {
                return Err("asmlab names files by their paths, not by URIs".to_owned());
            }
            ("initialize", None, _) => {
                self.firsts = Some(
                    ["linesStartAt1", "columnsStartAt1"].map(|key| usize::from(arguments[key] != false)),
                );
                return Ok(capabilities());
            }
            (_, None, _) => return Err("`initialize` comes first".to_owned()),
            ("launch", Some(firsts), None) => {
                self.debuggee = Some(launch(arguments, self.start, firsts, &mut self.events)?);
                self.events.add("initialized", json!({}));
            }
            ("initialize" | "launch", ..) => return Err(format!("`{command}` has been sent already")),
            ("attach", ..) => return Err("asmlab runs a program itself: use `launch`".to_owned()),
            ("threads", _, debuggee) => {
                let threads =
                    debuggee.iter().map(|it| json!({ "id": THREAD, "name": it.debugger.target().name() }));
                return Ok(json!({ "threads": Vec::from_iter(threads) }));
            }
            (_, _, None) => return Err(format!("`launch` comes before {}", quoted(command))),
            (_, _, Some(debuggee)) => return debuggee.answer(command, arguments),
        }
        Ok(Value::Null)
    }
}

impl Debuggee {
    fn answer(&mut self, command: &str, arguments: &Value) -> Answer {
        let (into, over) = match arguments["granularity"].as_str() {
            Some("instruction") => (Motion::Instruction, Motion::OverInstruction),
            _ => (Motion::Line, Motion::OverLine),
        };
        match command {
            "configurationDone" => self.begin(),
            "continue" => self.go(Motion::Continue, Forward).map(|_| json!({ "allThreadsContinued": true })),
            "next" => self.go(over, Forward),
            "stepIn" => self.go(into, Forward),
            "stepOut" => self.go(Motion::Out, Forward),
            "stepBack" => self.go(over, Backward),
            "reverseContinue" => self.go(Motion::Continue, Backward),
            "pause" => {
                self.debugger.pause();
                Ok(Value::Null)
            }
            "terminate" => {
                self.terminate();
                Ok(Value::Null)
            }
            "setBreakpoints" => self.set_line_breakpoints(parsed(arguments)?),
            "setFunctionBreakpoints" => self.set_function_breakpoints(parsed(arguments)?),
            "setInstructionBreakpoints" => self.set_instruction_breakpoints(parsed(arguments)?),
            "dataBreakpointInfo" => self.data_breakpoint_info(parsed(arguments)?),
            "setDataBreakpoints" => self.set_data_breakpoints(parsed(arguments)?),
            "setExceptionBreakpoints" => self.set_filters(parsed(arguments)?),
            "source" => self.source_text(arguments),
            "evaluate" if arguments["context"] == "repl" => self.take_typed_line(parsed(arguments)?),
            "evaluate" => self.at_rest()?.evaluate(parsed(arguments)?),
            "exceptionInfo" => self.at_rest()?.exception_info(),
            "stackTrace" => self.at_rest()?.stack_trace(parsed(arguments)?),
            "scopes" => self.at_rest()?.scopes(parsed(arguments)?),
            "variables" => self.at_rest()?.variables(parsed(arguments)?),
            "setVariable" => self.at_rest()?.set_variable(parsed(arguments)?),
            "setExpression" => self.at_rest()?.set_expression(parsed(arguments)?),
            "readMemory" => self.at_rest()?.read_memory(parsed(arguments)?),
            "writeMemory" => self.at_rest()?.write_memory(parsed(arguments)?),
            "disassemble" => self.at_rest()?.disassemble(parsed(arguments)?),
            "asmlab/control" => self.control(parsed(&arguments["control"])?),
            "asmlab/type" => self.press(&parsed::<String>(&arguments["keys"])?),
            "asmlab/cycles" => self.go_by_cycles(parsed(&arguments["count"])?),
            _ => Err(format!("asmlab does not serve {}", quoted(command))),
        }
    }
}

fn capabilities() -> Value {
    let filter = |(filter, label, description)| json!({ "filter": filter, "label": label, "description": description });
    json!({
        "exceptionBreakpointFilters": FILTERS.map(filter),
        "supportsConditionalBreakpoints": true,
        "supportsConfigurationDoneRequest": true,
        "supportsDataBreakpointBytes": true,
        "supportsDataBreakpoints": true,
        "supportsDelayedStackTraceLoading": true,
        "supportsDisassembleRequest": true,
        "supportsEvaluateForHovers": true,
        "supportsExceptionInfoRequest": true,
        "supportsFunctionBreakpoints": true,
        "supportsHitConditionalBreakpoints": true,
        "supportsInstructionBreakpoints": true,
        "supportsLogPoints": true,
        "supportsReadMemoryRequest": true,
        "supportsSetExpression": true,
        "supportsSetVariable": true,
        "supportsStepBack": true,
        "supportsSteppingGranularity": true,
        "supportsTerminateRequest": true,
        "supportsWriteMemoryRequest": true,
    })
}
