/** A link into a dropdown opens it. */
import { revealOnLinks } from "../input/reveal.js";

revealOnLinks("details.mv-dropdown:not([open])", (dropdown) => dropdown.setAttribute("open", ""));
