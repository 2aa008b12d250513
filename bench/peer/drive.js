// Starts server.js, plays matches against it in a closed loop and prints one JSON line.
'use strict';
const { execFileSync, fork } = require('node:child_process');
const { once } = require('node:events');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { setTimeout: sleep } = require('node:timers/promises');
const { parseArgs } = require('node:util');
const { io } = require('socket.io-client');
const { game, chooseMove } = require('./game');

const MAX_GAMES_PER_TABLE = 1000;
const SEATS = ['0', '1'];

function startServer(store, port, dir) {
  const child = fork(path.join(__dirname, 'server.js'), [store, port, dir], {
    env: { ...process.env, NODE_ENV: 'production' },
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
  });
  return new Promise((resolve, reject) => {
    child.once('message', () => resolve(child));
    child.once('exit', () => reject(new Error('the server did not start')));
  });
}

async function lobby(url, route, body) {
  const response = await fetch(`${url}/games/${game.name}/${route}`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(body),
  });
  if (!response.ok) throw new Error(`${route}: HTTP ${response.status}`);
  return response.json();
}

const connect = (url) =>
  io(`${url}/${game.name}`, { transports: ['websocket'], forceNew: true, reconnection: false });

// Plays one match to its end. A move is acknowledged when its sender receives the update for it.
async function playMatch(url, sockets, onAck) {
  const { matchID } = await lobby(url, 'create', { numPlayers: 2 });
  const players = [];
  for (const playerID of SEATS) {
    const joined = await lobby(url, `${matchID}/join`, { playerID, playerName: `p${playerID}` });
    players.push({ playerID, credentials: joined.playerCredentials, socket: sockets[playerID] });
  }
  for (const player of players) {
    player.socket.emit('sync', matchID, player.playerID, player.credentials, 2);
    player.first = await new Promise((resolve) =>
      player.socket.once('sync', (_, info) => resolve(info.state)));
  }
  await Promise.all(players.map(({ playerID, credentials, socket, first }) => new Promise((resolve) => {
    let sentAt = null;
    function onUpdate(_, state) {
      if (sentAt !== null) onAck(performance.now() - sentAt, matchID, state);
      sentAt = null;
      if (state.ctx.gameover) {
        socket.off('update', onUpdate);
        resolve();
      } else if (state.ctx.currentPlayer === playerID) {
        const [type, args] = chooseMove(state.G, playerID);
        const action = { type: 'MAKE_MOVE', payload: { type, args, playerID, credentials } };
        sentAt = performance.now();
        socket.emit('update', action, state._stateID, matchID, playerID);
      }
    }
    socket.on('update', onUpdate);
    onUpdate(matchID, first);
  })));
}

// Keeps `matches` matches going, each on its own pair of sockets. Returns a function that stops them.
function startLoad(url, matches, onAck, onError) {
  const tables = Array.from({ length: matches }, () => SEATS.map(() => connect(url)));
  let stopped = false;
  async function play(sockets) {
    for (let n = 0; n < MAX_GAMES_PER_TABLE && !stopped; n++) await playMatch(url, sockets, onAck);
  }
  for (const sockets of tables) play(sockets).catch((error) => stopped || onError(error));
  return () => {
    stopped = true;
    for (const socket of tables.flat()) socket.close();
  };
}

const TICKS_PER_S = Number(execFileSync('getconf', ['CLK_TCK']));

// User plus system time of all the process's threads.
function cpuMs(pid) {
  const fields = fs.readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ');
  return ((Number(fields[11]) + Number(fields[12])) * 1000) / TICKS_PER_S;
}

function rssMb(pid) {
  return Number(/VmRSS:\s+(\d+)/.exec(fs.readFileSync(`/proc/${pid}/status`, 'utf8'))[1]) / 1024;
}

const round = (x, digits) => Number(x.toFixed(digits));

// The store keeps writing meanwhile, so a file may be gone by the time that it is asked about.
const diskBytes = (dir) =>
  fs.readdirSync(dir).reduce(
    (sum, name) => sum + (fs.statSync(path.join(dir, name), { throwIfNoEntry: false })?.size ?? 0), 0);

async function measure(pid, url, dir, matches, warmUp, seconds) {
  let latencies = [];
  let failure;
  const stop = startLoad(url, matches, (ms) => latencies.push(ms), (error) => (failure = error));
  try {
    await sleep(warmUp * 1000);
    const warmUpMoves = latencies.length;
    latencies = [];
    const cpuBefore = cpuMs(pid);
    const ownBefore = cpuMs(process.pid);
    const start = performance.now();
    await sleep(seconds * 1000);
    const elapsed = (performance.now() - start) / 1000;
    const cpu = cpuMs(pid) - cpuBefore;
    const own = cpuMs(process.pid) - ownBefore;
    const moves = latencies.length;
    if (failure) throw failure;
    if (!moves) throw new Error('no move was acknowledged');
    latencies.sort((a, b) => a - b);
    return {
      moves,
      moves_per_s: round(moves / elapsed, 0),
      p50_ms: round(latencies[Math.floor(moves * 0.5)], 1),
      p99_ms: round(latencies[Math.floor(moves * 0.99)], 1),
      server_cpu_ms_per_move: round(cpu / moves, 3),
      client_cpu_ms_per_move: round(own / moves, 3),
      rss_mb: round(rssMb(pid), 0),
      disk_bytes_per_move: round(diskBytes(dir) / (warmUpMoves + moves), 0) || undefined,
    };
  } finally {
    stop();
  }
}

async function main() {
  const { values } = parseArgs({
    options: {
      store: { type: 'string', default: 'memory' },
      matches: { type: 'string', default: '16' },
      'warm-up': { type: 'string', default: '3' },
      seconds: { type: 'string', default: '10' },
      port: { type: 'string', default: '22000' },
    },
  });
  const { store, port } = values;
  const matches = Number(values.matches);
  const seconds = Number(values.seconds);
  if (!(matches >= 1 && seconds > 0)) throw new Error('--matches and --seconds must be positive');
  const dir = fs.mkdtempSync(path.join(os.tmpdir(), 'boardgameio-baseline-'));
  let server;
  try {
    server = await startServer(store, port, dir);
    const url = `http://127.0.0.1:${port}`;
    const result = await measure(server.pid, url, dir, matches, Number(values['warm-up']), seconds);
    console.log(JSON.stringify({ store, matches, seconds, ...result }));
  } finally {
    if (server?.kill('SIGKILL')) await once(server, 'exit');
    fs.rmSync(dir, { recursive: true, force: true });
  }
}

if (require.main === module) {
  main().then(() => process.exit(0), (error) => {
    console.error(error.message);
    process.exit(1);
  });
}

module.exports = { connect, startLoad, startServer };
