import { serveBot } from '../../js/lib/boardgame/index.js';
import { Tricks } from './games.js';

serveBot(Tricks);
