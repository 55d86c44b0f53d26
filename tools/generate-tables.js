// Writes lightkeeper/wire/tables/ from minecraft-data and versions.json. Usage: node generate-tables.js [FOLDER]
'use strict'

const fs = require('node:fs')
const path = require('node:path')
const minecraftData = require('minecraft-data')
const versions = require('./versions.json')

const STATES = ['login', 'configuration', 'play']

function packetNames (types) {
  const ids = Object.entries(types.packet[1][0].type[1].mappings).sort(([a], [b]) => a - b)
  ids.forEach(([id, name], index) => {
    if (Number(id) !== index) throw new Error(`packet ids have a gap before ${name}`)
  })
  return ids.map(([, name]) => name)
}

// The lists of names of one version: one for each state and direction, and its sounds.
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
  const lists = { sounds: [...data.soundsArray].sort((a, b) => a.id - b.id).map(sound => sound.name) }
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

// Versions share most sounds, so each name is stored once, and a version is a list of slices of those names.
function soundTable (all) {
  const names = [...new Set(all.toReversed().flatMap(version => version.lists.sounds))]
  const indexOf = new Map(names.map((name, index) => [name, index]))
  const slices = {}
  for (const { protocol, lists } of all) {
    const runs = slices[protocol] = []
    for (const index of lists.sounds.map(name => indexOf.get(name))) {
      if (runs.at(-1)?.[1] === index) runs.at(-1)[1]++
      else runs.push([index, index + 1])
    }
  }
  return { slices, names }
}

const folder = process.argv[2] ?? path.join(__dirname, '..', 'lightkeeper', 'wire', 'tables')
const all = versions.map(version => ({ ...version, lists: listsOf(version) }))
fs.writeFileSync(path.join(folder, 'packets.json'), JSON.stringify(all.map(packetTable), null, 1) + '\n')
fs.writeFileSync(path.join(folder, 'sounds.json'), JSON.stringify(soundTable(all)) + '\n')
