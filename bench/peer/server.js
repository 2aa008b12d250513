// The boardgame.io server, on loopback only. Started by drive.js.
// Usage: node server.js STORE PORT [DIRECTORY]
'use strict';
const { Server, FlatFile } = require('boardgame.io/server');
const { game } = require('./game');

const [store, port, dir] = process.argv.slice(2);

function openStore() {
  if (store === 'memory') return undefined; // boardgame.io's default
  if (store === 'flatfile') return new FlatFile({ dir });
  throw new Error(`unknown store: ${store}`);
}

delete process.env.FLATFILE_DIR; // it would replace the default store
const server = Server({ games: [game], db: openStore(), origins: [] });

// run() passes `port` straight to listen(), so an options object sets the host too.
server.run({ port: { host: '127.0.0.1', port: Number(port) } }).then(() => process.send?.('ready'));
process.on('disconnect', () => process.exit());
