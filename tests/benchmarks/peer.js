// The benchmark's peer. It waits on events, never on a sleep: node peer.js PORT standard|crowd COUNT
const { once } = require('node:events')
const mineflayer = require('../../tools/node_modules/mineflayer')

const [port, measure, count] = process.argv.slice(2)

async function join (username) {
  const bot = mineflayer.createBot({ host: '127.0.0.1', port: Number(port), username, version: '26.1', viewDistance: 2 })
  await once(bot, 'spawn')
  return bot
}

async function standard () {
  const started = performance.now()
  for (let number = 0; number < count; number++) {
    const bot = await join(`peer${number}`)
    bot.chat('/shop')
    await once(bot, 'windowOpen')
    await Promise.all([bot.awaitMessage(/Bought/), bot.clickWindow(0, 0, 0)])
    bot.quit()
    await once(bot, 'end')
  }
  return { seconds: (performance.now() - started) / 1000 }
}

async function crowd () {
  await Promise.all(Array.from({ length: count }, (_, number) => join(`peer${number}`)))
  await new Promise(resolve => setTimeout(resolve, 5000))
  const { user, system } = process.cpuUsage()
  return { megabytes: process.memoryUsage().rss / 2 ** 20, cpu: (user + system) / 1e6 }
}

({ standard, crowd })[measure]().then(figures => {
  console.log(JSON.stringify(figures))
  process.exit(0)
})
