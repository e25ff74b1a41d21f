// The table's sounds, made with Web Audio. Whether they are on is remembered on this phone.
import { recall, remember } from "../components/storage.js";

const MUTED = "table muted";
const VOLUME = 0.16;
let audio;
let noise;

const isOn = () => !recall(MUTED);

// Returns a node that lets a sound through at `at`, and fades it out over `seconds`.
function fading(at, seconds, loudness) {
  const fade = new GainNode(audio, { gain: 0 });
  fade.gain.setValueAtTime(0, at);
  fade.gain.linearRampToValueAtTime(loudness * VOLUME, at + 0.006);
  fade.gain.exponentialRampToValueAtTime(0.0001, at + seconds);
  fade.connect(audio.destination);
  return fade;
}

// Imitates one card sliding on another, with a short burst of noise around one pitch.
function rustle(at, frequency, seconds) {
  const source = new AudioBufferSourceNode(audio, { buffer: noise });
  const filter = new BiquadFilterNode(audio, { type: "bandpass", frequency, Q: 0.8 });
  source.connect(filter).connect(fading(at, seconds, 1.4));
  source.start(at, Math.random() / 2, seconds);
}

function chime(at, frequencies, loudness = 0.5) {
  frequencies.forEach((frequency, index) => {
    const start = at + index * 0.11;
    const tone = new OscillatorNode(audio, { frequency });
    tone.connect(fading(start, 0.7, loudness));
    tone.start(start);
    tone.stop(start + 0.7);
  });
}

const SOUNDS = {
  slide: (at) => rustle(at, 3200, 0.16),
  snap: (at) => rustle(at, 1500, 0.07),
  book: (at) => chime(at, [659, 988]),
  turn: (at) => chime(at, [784], 0.3),
  out: (at) => chime(at, [523, 659, 784, 1047]),
};

/** Makes a sound after a delay, and repeats it once for each of `times` cards. */
export function sound(name, delayMs = 0, times = 1, gapMs = 0) {
  // Sounds given to a suspended context would all play together when it resumes.
  if (!isOn() || audio?.state !== "running") return;
  for (let index = 0; index < times; index += 1) {
    SOUNDS[name](audio.currentTime + (delayMs + index * gapMs) / 1000);
  }
}

export function drawSoundButton() {
  const button = document.getElementById("sound");
  if (!button || !window.AudioContext) return;
  button.hidden = false;
  button.setAttribute("aria-checked", isOn());
}

// A browser lets a page start its audio only during a tap or a key press.
function wake() {
  if (!window.AudioContext) return;
  if (!audio) {
    audio = new AudioContext();
    noise = audio.createBuffer(1, audio.sampleRate, audio.sampleRate);
    noise.copyToChannel(
      Float32Array.from({ length: noise.length }, () => Math.random() * 2 - 1),
      0,
    );
  }
  // Resuming fails if the sound is switched off again before the audio has started.
  return audio.resume().catch(() => {});
}

document.addEventListener("click", async ({ target }) => {
  const isSwitch = target.closest("#sound");
  if (isSwitch) {
    remember(MUTED, isOn() || null);
    drawSoundButton();
  }
  if (isOn()) {
    await wake();
    if (isSwitch) sound("turn");
  } else {
    // Closing also drops the sounds that were still to come.
    audio?.close();
    audio = undefined;
  }
});
