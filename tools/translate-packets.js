// Lets the Python tests use minecraft-protocol's codec. Reads one JSON request a line, and writes one reply a line:
//   {version, state, name, params} gives {hex}: a packet as a server would write it.
//   {version, state, hex} gives {name, params}: a client's packet as a server would read it.
//   {version, blocks} gives the fields of a chunk that holds these blocks, each as [x, y, z, state].
//   {version, table, key} gives an entry of one of minecraft-data's tables.
// A failure gives {error}.
'use strict'

const readline = require('node:readline')
const { createSerializer, createDeserializer } = require('minecraft-protocol')

function encode ({ version, state, name, params }) {
  const { proto } = createSerializer({ version, state, isServer: true })
  // Not createPacketBuffer: the zero before an inline registry entry is skipped, not written, so it needs clean memory.
  const packet = Buffer.alloc(proto.sizeOf({ name, params }, 'packet'))
  proto.write({ name, params }, packet, 0, 'packet')
  return { hex: packet.toString('hex') }
}

function decode ({ version, state, hex }) {
  const packet = Buffer.from(hex, 'hex')
  const { data, metadata } = createDeserializer({ version, state, isServer: true }).parsePacketBuffer(packet)
  if (metadata.size !== packet.length) throw new Error(`${data.name} has ${packet.length - metadata.size} spare bytes`)
  return data
}

function chunk ({ version, blocks }) {
  const column = new (require('prismarine-chunk')(version))()
  for (const [x, y, z, state] of blocks) column.setBlockStateId({ x, y, z }, state)
  return { chunkData: column.dump(), bitMap: column.getMask() }
}

function answer (request) {
  if ('blocks' in request) return chunk(request)
  if ('table' in request) return require('minecraft-data')(request.version)[request.table][request.key]
  return 'hex' in request ? decode(request) : encode(request)
}

const reviveBuffers = (key, value) => value?.type === 'Buffer' ? Buffer.from(value.data) : value

readline.createInterface({ input: process.stdin }).on('line', line => {
  let reply
  try {
    reply = answer(JSON.parse(line, reviveBuffers))
  } catch (error) {
    reply = { error: error.message }
  }
  process.stdout.write(JSON.stringify(reply) + '\n')
})
