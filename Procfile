web: PATH="$PATH:.venv/bin" exec judgecall serve --ephemeral-disk --host "${JUDGECALL_HOST:-0.0.0.0}"
