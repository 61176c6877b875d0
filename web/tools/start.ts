import { serve } from "./serve.js";

const { address } = await serve(Number(process.env.PORT ?? 8000));
console.log(`The playground is at ${address}`);
