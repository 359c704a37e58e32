// A few quiet sounds, each a run of soft notes that the browser makes itself.

const VOLUME = 0.07;
const NOTE_SECONDS = 0.09;
const FADE_SECONDS = 0.35;
const MIDDLE_C_HZ = 261.63;

/** In semitones above middle C. All but the last two are of one chord, so any may overlap. */
const TUNES = {
  pick: [12],
  pair: [16, 19],
  rearranged: [19, 16, 12, 16, 19],
  win: [12, 16, 19, 24, 28],
  refused: [-2, -5],
  lost: [7, 3, 0, -5],
};

let audio;

export function playSound(name) {
  audio ??= new AudioContext();
  TUNES[name].forEach((semitones, at) => {
    const start = audio.currentTime + at * NOTE_SECONDS;
    const note = new OscillatorNode(audio, { frequency: MIDDLE_C_HZ * 2 ** (semitones / 12) });
    const loudness = new GainNode(audio, { gain: 0 });
    loudness.gain.setTargetAtTime(VOLUME, start, 0.003);
    loudness.gain.setTargetAtTime(0, start + 0.02, FADE_SECONDS / 6);
    note.connect(loudness).connect(audio.destination);
    note.start(start);
    note.stop(start + FADE_SECONDS);
  });
}
