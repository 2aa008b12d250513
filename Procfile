web: PATH="$PATH:.venv/bin" exec judgecall serve --host "${JUDGECALL_HOST:-0.0.0.0}"
