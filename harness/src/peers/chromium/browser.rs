//! A headless Chromium, spoken to in the DevTools protocol over a pipe.

use std::path::Path;
use std::time::Duration;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::peers::process::Process;

const FLAGS: &str = "--headless --remote-debugging-pipe --disable-gpu --disable-quic --no-first-run \
    --disable-background-networking --disable-component-update --disable-sync \
    '--host-resolver-rules=MAP * ~NOTFOUND'";
/// Chromium does not start as root with its sandbox on.
const AS_ROOT: &str = r#"$([ "$(id -u)" = 0 ] && echo --no-sandbox)"#;
/// It reads the protocol from descriptor 3 and writes it to 4.
const PIPES: &str = "3<&0 4>&1 </dev/null >/dev/null";

#[derive(Debug)]
pub struct Browser {
    process: Process,
    /// It is dropped after the process.
    _profile: TempDir,
    session: Option<Value>,
    last_id: u64,
    timeout: Duration,
}

impl Browser {
    /// Starts `program` on an empty page.
    pub fn start(program: &Path, timeout: Duration) -> Result<Self, String> {
        let profile =
            TempDir::with_prefix("nomhtml-chromium-").map_err(|error| error.to_string())?;
        let quoted =
            |path: &Path| format!("'{}'", path.display().to_string().replace('\'', r"'\''"));
        let (program, folder) = (quoted(program), quoted(profile.path()));
        let command = format!(
            "exec {program} {FLAGS} {AS_ROOT} --user-data-dir={folder} about:blank {PIPES}"
        );
        let process = Process::start(&command, b'\0', false).map_err(|error| error.to_string())?;
        let mut browser = Self { process, _profile: profile, session: None, last_id: 0, timeout };
        let page = browser.call("Target.createTarget", json!({ "url": "about:blank" }))?;
        let attach = json!({ "targetId": page["targetId"], "flatten": true });
        browser.session = Some(browser.call("Target.attachToTarget", attach)?["sessionId"].take());
        Ok(browser)
    }

    /// The value of a script.
    pub fn evaluate(&mut self, script: &str) -> Result<Value, String> {
        let mut outcome =
            self.call("Runtime.evaluate", json!({ "expression": script, "returnByValue": true }))?;
        match outcome.get("exceptionDetails") {
            Some(details) => Err(format!("threw {}", details["exception"]["description"])),
            None => Ok(outcome["result"]["value"].take()),
        }
    }

    pub fn version(&mut self) -> Result<String, String> {
        let about = self.call("Browser.getVersion", json!({}))?;
        let product = about["product"].as_str().unwrap_or_default();
        Ok(product.rsplit('/').next().unwrap_or_default().into())
    }

    fn call(&mut self, method: &str, parameters: Value) -> Result<Value, String> {
        self.last_id += 1;
        let mut message = json!({ "id": self.last_id, "method": method, "params": parameters });
        if let Some(session) = &self.session {
            message["sessionId"] = session.clone();
        }
        self.process.send(message.to_string());
        loop {
            let reply =
                self.process.receive(self.timeout).map_err(|silence| silence.to_string())?;
            let reply = reply.strip_suffix(b"\0").unwrap_or(&reply);
            let mut reply: Value =
                serde_json::from_slice(reply).map_err(|error| error.to_string())?;
            if reply["method"] == "Inspector.targetCrashed" {
                return Err("crashed".into());
            }
            if reply["id"] == self.last_id {
                return match reply.get("error") {
                    Some(error) => Err(format!("answered {}", error["message"])),
                    None => Ok(reply["result"].take()),
                };
            }
        }
    }
}
