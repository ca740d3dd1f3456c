# Figures, and commands on whole structures.
outline: |
  2* {L|L shape|letter L} => l
  2* {T|T shape|letter T} => t
  2* {U|U shape|letter U} => u
  2* cross => cross
  ring => ring
  2* arch => arch
drawn: |
  6* a <paint> <outline> => figure <outline> ? <paint>
  2* a <outline> {of|out of|from|with|using} <paint> <nouns> => figure <outline> ? <paint> <nouns>
  2* a <outline> {of|out of|with|using} <n> <paint> <nouns> => figure <outline> <n> <paint> <nouns>
  a <outline> in <color> => figure <outline> ? <color>
  a <paint> <outline> <small> {|<blocks>} {high|tall} => figure <outline> <small> high <paint>
  a <paint> <outline> <small> {|<blocks>} {wide|across} => figure <outline> <small> wide <paint>
  0.6* a <oblong> <paint> <outline> => figure <outline> <oblong> <paint>
  {an upright|a standing|a vertical} <paint> <outline> => tower figure <outline> ? <paint>
  {a flat|a horizontal} <paint> <outline> => row figure <outline> ? <paint>
  0.4* a <paint> <outline> lying flat => row figure <outline> ? <paint>
  1.5* {|some} <paint> stairs => figure stairs ? <paint>
  <paint> stairs <small> {|<blocks>|steps} {high|tall} => figure stairs <small> high <paint>
  0.5* stairs {of|out of|with} <n> <paint> <blocks> => figure stairs <n> <paint>
  1.5* a pyramid {of|out of|with} <n> <paint> <blocks> => figure pyramid <n> <paint>
  a pyramid {of|out of|from} <paint> <blocks> => figure pyramid ? <paint>
  a <paint> pyramid <small> {<blocks>|layers|levels} {high|tall} => figure pyramid <small> high <paint>
drawing: |
  8* {build|build|make|make|form|create|construct} <drawn> <where> => place <drawn> <where>
  {build|make|construct} a <paint> pyramid <where> => place figure pyramid ? <paint> <where>
  0.5* {build|make} <paint> stairs <plain_spot>{,|} going <flat> => place figure stairs ? <paint> <plain_spot> going <flat>
upright_one: |
  4* the <tint> <tower> => the <tint> column
  the <height> <tower> => the <height> column
  the <hand> <tower> => the <hand>most column
  2* {it|that} => it
  0.7* {each|every} <tint> <tower> => each <tint> column
  0.4* each leg => each column
resizing: |
  3* make <upright_one> <small> {|<blocks>} {taller|higher} => place <small> matching above <upright_one>
  make <upright_one> {one|one <block>|a <block>} {taller|higher} => place 1 matching above <upright_one>
  make <upright_one> {taller|higher} by <small> => place <small> matching above <upright_one>
  make <upright_one> {|a bit} {taller|higher} => place ? matching above <upright_one>
  {build|bring} <upright_one> up to {|a height of} <n> {|<blocks>} => place enough matching above <upright_one> until height <n>
  0.7* {build|bring} <upright_one> up to the height of <basic> => place enough matching above <upright_one> until level <basic>
  0.6* {pile|stack} <color> <blocks> on <basic> until it is <n> {high|tall} => place enough <color> above <basic> until height <n>
  2* {extend|lengthen|continue} the <tint> <row> {by|} <small> {<blocks>|} to the <flat> => extend the <tint> line by <small> going <flat>
  2* {extend|lengthen} the <tint> <row> by <small> {|<blocks>} => extend the <tint> line by <small>
  make the <tint> <row> <small> {|<blocks>} longer => extend the <tint> line by <small>
  {extend|continue} the <tint> <row> with <small> <color> <blocks> => extend the <tint> line by <small> <color>
  0.7* {extend the <tint> <row>|make the <tint> <row> longer} => extend the <tint> line by ?
  0.6* {extend|continue} the <tint> <row> <flat> {to the edge|as far as it goes} => place enough matching <flat> of the <tint> line until blocked
shortening: |
  2* make the <tint> <tower> <small> {|<blocks>} {shorter|lower} => remove <small> top of the <tint> column
  2* shorten the <tint> <tower> by <small> {|<blocks>} => remove <small> top of the <tint> column
  {shorten the <tint> <tower> by one|make the <tint> <tower> one <block> shorter} => remove the top of the <tint> column
  0.6* make it <small> {shorter|<blocks> shorter} => remove <small> top of it
  {shorten the <tint> <row> by one|make the <tint> <row> one shorter} => remove the end of the <tint> line
  {take|trim|cut} <small> {|<blocks>} off the <hand> end of the <tint> <row> => remove <small> <hand>most of the <tint> line
  0.6* take one off {each|every} <tint> <tower> => remove the top of each <tint> column
crowd: |
  6* {the|all the|all} <color> <items> => all <color> <items>
  2* {the|all the} <nouns> => all <nouns>
  the <small> <color> <nouns> => <small> <color> <nouns>
  the <color> and <color.2> <nouns> => all <color> <color.2> <nouns>
  the {single|loose} <tint> <nouns> => all single <tint> <nouns>
  everything => all
  them => it
  1.5* <basic> and <basic.2> => <basic> and <basic.2>
  <basic>, <basic.2> and <basic.3> => <basic> and <basic.2> and <basic.3>
site: |
  3* =>
  2* in <corner> => at <corner>
  2* in the {center|middle} => at center
  {here|there|over there} => at there
  0.5* {at|on} <address> => at <address>
original: |
  6* the <unit> => the <unit>
  2* <basic>
  2* {it|that} => it
  0.6* this => this
  the <color> <blocks> => all <color>
arranging: |
  4* {swap|swap|switch|exchange|interchange} <definite> {and|with} <definite.2> => swap <definite> with <definite.2>
  {swap|switch|exchange} the {places|positions} of <basic> and <basic.2> => swap <basic> with <basic.2>
  0.7* {make|have|let} <basic> and <basic.2> {change|trade|swap|switch} places => swap <basic> with <basic.2>
  0.7* {swap|switch} the two <tint> <nouns> {||around} => swap 2 <tint> <nouns>
  0.4* {swap|switch} the two <tint> <tower>s => swap 2 <tint> column
  0.4* {swap|switch} the <color> and {the|} <color.2> {<block>|one} => swap the <color> with the <color.2>
  0.4* {swap|switch} them {|around|over} => swap it
  0.3* swap {this|this one} {and|with} <basic> => swap this with <basic>
  3* {stack|stack up|pile up} <crowd> <site> => gather <crowd> tower <site>
  1.5* {put|gather|collect|arrange} <crowd> {in|into} {a|one} <tower> <site> => gather <crowd> tower <site>
  {make|build} a <tower> {out of|from|with} <crowd> <site> => gather <crowd> tower <site>
  {stack|pile up} <basic>, <basic.2> and <basic.3>{,|} {from the bottom up|bottom to top|in that order|starting from the bottom} => gather <basic> and <basic.2> and <basic.3> tower
  0.6* {stack|pile up} <basic>, <basic.2> and <basic.3>{,|} {from the top down|top to bottom} => gather <basic.3> and <basic.2> and <basic> tower
  0.6* {put|stack} <crowd> on top of each other => gather <crowd> tower
  2* line up <crowd> <site> => gather <crowd> row <site>
  1.5* {put|arrange|lay out} <crowd> {in a <row>|side by side} <site> => gather <crowd> row <site>
  0.6* line up <crowd> along <edge> => gather <crowd> row at <edge>
  0.6* {put|arrange} <crowd> in a <row> <start>{,|} going <flat> => gather <crowd> row <start> going <flat>
  2* {copy|duplicate|clone|replicate|make a copy of|reproduce} <original> <toward> => copy <original> to <toward>
  1.5* {put|build|make} {a copy|a duplicate|a replica} of <original> <plain_spot> => copy <original> to <plain_spot>
  {copy|duplicate|make a copy of} <original> => copy <original> to at ?
  {copy|duplicate} <original> <toward>{,|} {in|but in|using|but make it} <color> => copy <original> to <toward> with <color>
  0.6* {build|make} a <color> copy of <original> <plain_spot> => copy <original> to <plain_spot> with <color>
  2* {mirror|reflect|build a mirror image of} <original> {to the|on the} <flat> {|side} => mirror <original> by <flat>
  {mirror|reflect|make a mirror image of} <original> => mirror <original> by ?
  {mirror|reflect} <original> {across the {middle|center|table|board}|onto the other side of the <board>} => mirror <original> across by ?
  0.4* {mirror|reflect} <original> across the {middle|center} to the <flat> => mirror <original> across by <flat>
