{#-
    An update can list the aliases that it touched, in a `__changed` table, so that a model that follows it need not
    compare all of its own rows. The list tells the whole story only if both models ran last time, and both now.
-#}

{#- A model's `identity_follows`: the leader's name, if the two will be changed in place. -#}
{% macro _followed(leader, sources) %}
    {% do return(leader if sources | selectattr('loaded_at') | list and identity_resolution._edits_rows_cheaply() else none) %}
{% endmacro %}


{#-
    The leader's list of alias_keys, or none if it does not cover all changes since `state` was written.
    A very long one is refused too: PostgreSQL would search it row by row once it does not fit in memory.
-#}
{% macro _changed_aliases(leader, state) %}
    {% set theirs = identity_resolution._read_state(leader) %}
    {% set is_in_step = theirs and theirs.run_id == invocation_id and state.run_id and theirs.changed_since == state.run_id %}
    {% set changed = identity_resolution._sibling(leader, 'changed') %}
    {% do return(changed if is_in_step and run_query('select count(*) from ' ~ changed)[0][0] <= 5000000 else none) %}
{% endmacro %}


{% macro _list_changes(relation, alias_keys) %}
    {% set changed = identity_resolution._sibling(relation, 'changed') %}
    {% call statement() %}create table {{ changed }} as {{ alias_keys }}{% endcall %}
    {% do identity_resolution._analyze(changed) %}
    {% do return(changed) %}
{% endmacro %}
