// Writes lightkeeper/wire/tables/ from minecraft-data and versions.json. Usage: node generate-tables.js [FOLDER]
'use strict'

const fs = require('node:fs')
const path = require('node:path')
const minecraftData = require('minecraft-data')
const versions = require('./versions.json')

const STATES = ['login', 'configuration', 'play']
const REGISTRIES = ['sounds', 'entities', 'blocks', 'particles', 'arguments', 'metadata']

function packetNames (types) {
  const ids = Object.entries(types.packet[1][0].type[1].mappings).sort(([a], [b]) => a - b)
  ids.forEach(([id, name], index) => {
    if (Number(id) !== index) throw new Error(`packet ids have a gap before ${name}`)
  })
  return ids.map(([, name]) => name)
}

const byId = entries => [...entries].sort((a, b) => a.id - b.id)

// The names in the first mapper that `type` holds under the field `field`, without their namespace.
function mapped (type, field) {
  if (type?.name === field && type.type[0] === 'mapper') return Object.values(type.type[1].mappings).map(name => name.replace(/.*:/, ''))
  return type && typeof type === 'object' ? Object.values(type).map(part => mapped(part, field)).find(Boolean) : undefined
}

// A block is its name and each property's values. Its states follow each other, with the last property changing fastest.
function block ({ name, states }) {
  const values = state => state.values ?? ['true', 'false']
  return [name, ...states.map(state => `${state.name}=${values(state).join(',')}`)].join(' ')
}

// What ids in packets stand for. 1.12.2 numbers its blocks in another way, and has gaps between its entity types.
function registriesOf (data) {
  const sounds = byId(data.soundsArray).map(sound => sound.name)
  const entity = ({ name, width, height }) => `${name} ${width} ${height}`
  if (!data.protocol.configuration) {
    const mobs = data.entitiesArray.filter(entity => entity.type === 'mob')
    const entities = Array.from({ length: mobs.at(-1).id + 1 }, () => '')
    for (const mob of mobs) entities[mob.id] = entity({ ...mob, width: mob.width ?? 0, height: mob.height ?? 0 })
    return { sounds, entities }
  }
  const types = { ...data.protocol.types, ...data.protocol.play.toClient.types }
  return {
    sounds,
    entities: byId(data.entitiesArray).map(entity),
    blocks: byId(data.blocksArray).map(block),
    particles: mapped(types.Particle, 'type'),
    arguments: mapped(types.command_node, 'parser'),
    metadata: mapped(types.entityMetadataEntry, 'type')
  }
}

// The lists of names of one version: one for each state and direction, and its registries.
// A version that is `like` another edits that one's lists. An edit is [index, how many to remove, ...names to insert].
function listsOf (version) {
  if (version.like) {
    const lists = listsOf(versions.find(other => other.protocol === version.like))
    for (const [list, edits] of Object.entries(version.edits)) {
      for (const [index, removed, ...added] of edits) lists[list].splice(index, removed, ...added)
    }
    return lists
  }
  const data = minecraftData(version.data)
  if (data.version.version !== version.protocol) throw new Error(`${version.data} is not protocol ${version.protocol}`)
  const lists = registriesOf(data)
  for (const state of STATES.filter(state => data.protocol[state])) {
    for (const direction of ['toClient', 'toServer']) {
      lists[`${state}.${direction}`] = packetNames(data.protocol[state][direction].types)
    }
  }
  return lists
}

function packetTable ({ protocol, releases, lists }) {
  const table = { protocol, releases }
  for (const state of STATES.filter(state => lists[`${state}.toClient`])) {
    table[state] = { toClient: lists[`${state}.toClient`].join(' '), toServer: lists[`${state}.toServer`].join(' ') }
  }
  return table
}

// Versions share most of a registry, so each name is stored once, and a version is a list of slices of those names.
function registryTable (all, registry) {
  const names = [...new Set(all.toReversed().flatMap(version => version.lists[registry] ?? []))]
  const indexOf = new Map(names.map((name, index) => [name, index]))
  const slices = {}
  for (const { protocol, lists } of all) {
    const runs = slices[protocol] = []
    for (const index of (lists[registry] ?? []).map(name => indexOf.get(name))) {
      if (runs.at(-1)?.[1] === index) runs.at(-1)[1]++
      else runs.push([index, index + 1])
    }
  }
  return { slices, names }
}

const folder = process.argv[2] ?? path.join(__dirname, '..', 'lightkeeper', 'wire', 'tables')
const all = versions.map(version => ({ ...version, lists: listsOf(version) }))
fs.writeFileSync(path.join(folder, 'packets.json'), JSON.stringify(all.map(packetTable), null, 1) + '\n')
for (const registry of REGISTRIES) {
  fs.writeFileSync(path.join(folder, `${registry}.json`), JSON.stringify(registryTable(all, registry)) + '\n')
}
