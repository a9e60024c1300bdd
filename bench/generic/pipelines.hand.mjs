// Filters, converts and folds lists of sales, in plain loops.

const rounds = 9000;

class Lcg {
  constructor(seed) {
    this.state = seed;
  }
  next(bound) {
    this.state = (this.state * 1664525 + 1013904223) & 0x3fffffff;
    return (this.state >> 8) % bound;
  }
}

const mix = (hash, value) => (hash * 31 + value) & 0x3fffffff;

class Sale {
  constructor(region, quantity, price) {
    this.region = region;
    this.quantity = quantity;
    this.price = price;
  }
}

const largestBy = (items, score) => items.reduce((best, item) => (score(item) > score(best) ? item : best));

function main() {
  const random = new Lcg(83);
  const newSale = () => new Sale(random.next(7), random.next(20), 1 + random.next(300));
  const sales = Array.from({ length: 1000 }, newSale);
  let revenue = 0;
  let bulk = 0;
  let jumps = 0;
  let best = 0;
  for (let round = 0; round < rounds; round++) {
    sales[random.next(sales.length)] = newSale();
    const region = round % 7;
    for (const sale of sales) {
      if (sale.region === region) revenue = mix(revenue, sale.quantity * sale.price);
    }
    for (let i = 0, taken = 0; i < sales.length && taken < 100; i++) {
      if (sales[i].quantity <= 15) continue;
      bulk = mix(bulk, sales[i].quantity);
      taken++;
    }
    for (let i = 1; i < sales.length; i++) jumps = mix(jumps, Math.abs(sales[i].price - sales[i - 1].price));
    const cheap = sales.filter((sale) => sale.price < 100);
    best = mix(best, largestBy(cheap, (sale) => sale.quantity * sale.price).price);
  }
  console.log(`revenue ${revenue}`);
  console.log(`bulk ${bulk}`);
  console.log(`jumps ${jumps}`);
  console.log(`best ${best}`);
}

main();
