// The settings that can be changed while a tournament runs.

import { ask } from "../asking.js";
import { field, h, input } from "../dom.js";

/** @param {string} name @param {unknown} value @param {string} placeholder What an empty box means. @param {number} min @param {number} max */
export function optionalNumber(name, value, placeholder, min, max) {
  return input({ name, value, placeholder, min, max, type: "number" });
}

/** @param {string} name @param {string} label @param {boolean} checked */
export function checkbox(name, label, checked) {
  return h("label.choice", {}, input({ type: "checkbox", name, checked }), label);
}

/** @param {Record<string, any>} settings */
export function settingFields({ rounds, top_cut, cap, auto_rounds, late_entry = true, drop_no_shows = false }) {
  return {
    size: [
      field("Swiss rounds", optionalNumber("rounds", rounds, "Automatic", 1, 30)),
      field("Players in the top cut", optionalNumber("top_cut", top_cut, "No cut", 2, 64)),
    ],
    more: [
      field("Most players", optionalNumber("cap", cap, "1,024", 2, 1024)),
      field("Start each later round by itself, after seconds", optionalNumber("auto_rounds", auto_rounds, "Never", 0, 86_400)),
      checkbox("late_entry", "Players may sign up after round 1", late_entry),
      checkbox("drop_no_shows", "Drop a player who does not show up", drop_no_shows),
    ],
  };
}

/** @param {Record<string, string>} fields */
export function settingsIn(fields) {
  const numbers = ["rounds", "top_cut", "cap", "auto_rounds"].map((name) => [name, fields[name] ? Number(fields[name]) : null]);
  return { ...Object.fromEntries(numbers), late_entry: Boolean(fields.late_entry), drop_no_shows: Boolean(fields.drop_no_shows) };
}

/** @param {import("./staff.js").Staff} staff */
export function askSettings(staff) {
  const { settings } = staff.live.state;
  const { size, more } = settingFields(settings);

  /** Only what was changed here, so that nothing changed elsewhere is undone. @param {Record<string, string>} fields */
  function change(fields) {
    const changed = Object.entries(settingsIn(fields)).filter(([name, value]) => value !== settings[name]);
    return changed.length && staff.send("Changing the settings", "settings", Object.fromEntries(changed));
  }

  ask("Settings", "Each change goes in the public record.", "Save", change, size, more);
}
