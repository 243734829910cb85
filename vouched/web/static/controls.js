// Starts the controls that every page has.

import "./actions.js";
