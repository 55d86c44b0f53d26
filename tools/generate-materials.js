// Writes lightkeeper_doubles/materials.json: what the fake must know in order to refuse what a server would refuse.
// Run it after `npm ci` here: node generate-materials.js
const fs = require('fs')
const path = require('path')

const VERSION = '26.1'
const data = require('minecraft-data')(VERSION)

// Each property's values, the default first. A state's id counts through the properties, the last one fastest.
function properties (block) {
  let rest = block.defaultState - block.minStateId
  const found = []
  for (const state of [...block.states].reverse()) {
    const values = state.values ?? ['true', 'false']
    const usual = values[rest % values.length]
    rest = Math.floor(rest / values.length)
    found.unshift([state.name, [usual, ...values.filter(value => value !== usual)].join(' ')])
  }
  return Object.fromEntries(found)
}

// One line for each set of facts, with the names that share it.
function grouped (things, facts) {
  const groups = new Map()
  for (const thing of things) {
    const key = JSON.stringify(facts(thing))
    groups.set(key, [...(groups.get(key) ?? []), thing.name])
  }
  return `[\n${[...groups].map(([key, names]) => `[${key},"${names.join(' ')}"]`).join(',\n')}\n]`
}

const table = `{
"version": "${VERSION}",
"items": ${grouped(data.itemsArray, item => [item.stackSize, item.maxDurability ?? 0])},
"blocks": ${grouped(data.blocksArray, properties)},
"unbreakable": "${data.blocksArray.filter(block => block.hardness < 0).map(block => block.name).join(' ')}",
"enchantments": "${data.enchantmentsArray.map(enchantment => enchantment.name).join(' ')}"
}
`
fs.writeFileSync(path.join(__dirname, '..', 'lightkeeper_doubles', 'materials.json'), table)
